extends CharacterBody3D
## A bot. It shoots at the nearest enemy while its lane is clear, and steps aside from friends.

const SPEED := 3.0
const GRAVITY := 9.8
const RANGE := 9.0
const RESPAWN_SECONDS := 2.0
const TEAM_COLORS: Array[Color] = [Color.WHITE, Color.INDIAN_RED, Color.STEEL_BLUE]
## How far each limb's bone swings, in radians.
const SWINGS: Dictionary[String, float] = {
	"LeftUpperLeg": 0.6, "RightUpperLeg": -0.6, "LeftLowerLeg": 0.3, "RightLowerLeg": -0.3,
	"LeftUpperArm": -0.5, "RightUpperArm": 0.5, "Chest": 0.08,
}

@export var team := 1

var _target: DownrangeActor
var _sidestep := Vector3.ZERO
var _stride := 0.0
var _is_firing := false

@onready var actor: DownrangeActor = $DownrangeActor
@onready var _skeleton: Skeleton3D = $Skeleton3D
@onready var _start := global_position


func _ready() -> void:
	actor.team = team
	actor.lane_blocked.connect(_on_lane_blocked)
	actor.died.connect(_on_died)
	var uniform := StandardMaterial3D.new()
	uniform.albedo_color = TEAM_COLORS[team]
	for limb: MeshInstance3D in find_children("*", "MeshInstance3D"):
		limb.material_override = uniform


func _physics_process(delta: float) -> void:
	if not actor.is_alive:
		return
	if _target == null or not _target.is_alive:
		_target = _nearest_enemy()
		actor.watch_lane(_target)
	_walk(delta)
	swing(_stride)
	if _target:
		var chest := _target.global_position + Vector3.UP * 1.2
		look_at(Vector3(chest.x, global_position.y, chest.z))
		actor.eye.look_at(chest)
	_hold_trigger(actor.lane.get("can_fire", false))


func swing(phase: float) -> void:
	for bone: String in SWINGS:
		var turn := Quaternion(Vector3.RIGHT, SWINGS[bone] * sin(phase))
		_skeleton.set_bone_pose_rotation(_skeleton.find_bone(bone), turn)


func _nearest_enemy() -> DownrangeActor:
	var nearest: DownrangeActor = null
	for other: Node in get_tree().get_nodes_in_group(&"soldiers"):
		if other.team != team and other.actor.is_alive:
			if nearest == null or _distance_to(other.actor) < _distance_to(nearest):
				nearest = other.actor
	return nearest


func _distance_to(other: Node3D) -> float:
	return global_position.distance_to(other.global_position)


func _walk(delta: float) -> void:
	var way := _sidestep.normalized()
	_sidestep = _sidestep.move_toward(Vector3.ZERO, SPEED * delta)
	if way.is_zero_approx() and _target and (_distance_to(_target) > RANGE or not _is_firing):
		way = -global_basis.z + global_basis.x * (1.0 if is_on_wall() else 0.0)
	velocity = way.normalized() * SPEED + Vector3.UP * (velocity.y - GRAVITY * delta)
	_stride += 3 * way.length() * SPEED * delta
	move_and_slide()


func _hold_trigger(should_fire: bool) -> void:
	if should_fire and not _is_firing:
		actor.press({"only_if_clear": true})
	elif _is_firing and not should_fire:
		actor.release()
	_is_firing = should_fire


func _on_lane_blocked(blocker: DownrangeActor, sidestep: Vector3, wait: float) -> void:
	if blocker and (wait < 0 or wait > 0.5):
		_sidestep = sidestep


func _on_died(_event: Dictionary) -> void:
	_hold_trigger(false)
	hide()
	await get_tree().create_timer(RESPAWN_SECONDS, false, true).timeout
	global_position = _start
	actor.respawn()
	show()
