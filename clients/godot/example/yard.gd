extends Node3D
## Two teams of bots, a door, a lift and a barrel. Click to fire a rocket. With
## [code]-- --seconds=N[/code] it ends by itself.

var _seconds := INF
var _counts: Dictionary[String, int] = {"shot": 0, "hit": 0, "impact": 0, "death": 0}

@onready var world: DownrangeWorld = $DownrangeWorld


func _ready() -> void:
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with("--seconds="):
			_seconds = float(argument.get_slice("=", 1))
	world.opened.connect(func() -> void: print("Playing in the world ", world.id))
	world.event_received.connect(_count)
	world.actor_hit.connect(_mark.bind(Color.RED, 0.1))
	world.impacted.connect(_mark.bind(Color.WHITE, 0.06))
	world.exploded.connect(_mark.bind(Color.ORANGE, 1.0))
	world.actor_died.connect(_on_death)


func _physics_process(_delta: float) -> void:
	$Door.rotation.y = (1 + sin(world.time)) * PI / 4
	$Lift.position.y = 1.4 + 1.2 * sin(0.8 * world.time)
	$Barrel.apply_central_force(Vector3.RIGHT * 3 * cos(0.7 * world.time))
	if world.time >= _seconds:
		print("{shot} shots, {hit} hits, {impact} impacts, {death} deaths".format(_counts))
		get_tree().quit()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		var camera: Camera3D = $Camera3D
		world.command({"do": "spawn", "bullet": "launcher_rocket", "origin": camera.global_position,
				"aim": camera.project_ray_normal(event.position)})


func _count(event: Dictionary) -> void:
	if _counts.has(event["type"]):
		_counts[event["type"]] += 1


func _on_death(event: Dictionary) -> void:
	var attacker := world.actor(event.get("attacker", 0))
	var victim := world.actor(event["victim"]).get_parent().name
	var killer := attacker.get_parent().name if attacker else &"You"
	print("%5.1f s: %s killed %s" % [event["time"], killer, victim])


# Shows a ball for a moment where the event happened.
func _mark(event: Dictionary, color: Color, radius: float) -> void:
	var paint := StandardMaterial3D.new()
	paint.albedo_color = color
	var ball := MeshInstance3D.new()
	ball.mesh = SphereMesh.new()
	ball.material_override = paint
	ball.position = event["position"]
	ball.scale = Vector3.ONE * 2 * radius
	add_child(ball)
	get_tree().create_timer(0.3).timeout.connect(ball.queue_free)
