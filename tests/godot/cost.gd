extends "suite.gd"
## The CPU time of the game's thread in a frame of 64 running soldiers of 11 hitboxes, at 60 frames a
## second. Each figure is what a frame takes beyond the same animation without any hitbox. The three
## take short turns, so that whatever else the machine does weighs on them alike.

const SOLDIERS := 64
const FRAMES_A_TURN := 12
const TURNS := 30
const FRAME_USEC := 16_667
const TARGET := 2.5

enum Mode { ANIMATION, GODOT, DOWNRANGE }

var bare: Array[Node] = []  # Without hitboxes.
var armed: Array[Node] = []
var frame := 0


func run() -> void:
	var hits := await _start_match()
	var spent: Array[float] = [0.0, 0.0, 0.0]
	for turn: int in TURNS:
		for mode: Mode in Mode.values():
			spent[mode] += await _measure(mode) / TURNS
	var own := spent[Mode.GODOT] - spent[Mode.ANIMATION]
	var ours := spent[Mode.DOWNRANGE] - spent[Mode.ANIMATION]
	print("REPORT \nREPORT A frame of %d soldiers, beyond the %.2f ms of their animation:" % [SOLDIERS, spent[Mode.ANIMATION]])
	print("REPORT   Godot's hitboxes and a ray each: %.2f ms" % own)
	print("REPORT   the same hitboxes, and the add-on with a lane and a held trigger each: %.2f ms, %.2f times" % [ours, ours / own])
	check(hits.size() > 500, "the soldiers hit each other")
	check(own > 0 and ours <= TARGET * own, "the add-on is cheap enough")


# The kernel brings this count up to date when the thread sleeps, as it does after every frame.
func _thread_msec() -> float:
	return float(FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line().get_slice(" ", 0)) / 1e6


func _add_plain_soldier(without: Array[String]) -> Node:
	var soldier := add_soldier(Vector3.ZERO)
	soldier.set_script(null)
	for type: String in without:
		for node: Node in soldier.find_children("*", type):
			node.free()
	return soldier


func _start_match() -> Array:
	new_scene()
	world.arsenal = JSON.new()
	world.arsenal.data = {"weapons": {"endless": {"extends": "ak47", "magazine": 0}}}
	world.options = {"rules": {"track_health": false}}
	add_shape(add(scene, StaticBody3D.new(), Vector3(0, -1, 0)), box(Vector3(200, 1, 200)))
	for i: int in SOLDIERS:
		bare.append(_add_plain_soldier(["Area3D", "DownrangeActor"]))
		armed.append(_add_plain_soldier(["MeshInstance3D"]))
		make(armed[i].get_node("DownrangeActor"), {"team": 1 + i % 2, "weapons": PackedStringArray(["endless"])})
	_move(bare)
	_move(armed)
	await start()
	for i: int in SOLDIERS:
		var actor: DownrangeActor = armed[i].get_node("DownrangeActor")
		var enemy: DownrangeActor = armed[i ^ 1].get_node("DownrangeActor")
		actor.watch_lane(enemy)
		actor.press({"target": enemy.id})
	return record(world.actor_hit)


func _move(soldiers: Array[Node]) -> void:
	var time := frame / 60.0
	for i: int in SOLDIERS:
		soldiers[i].position = Vector3(3.0 * (i >> 1) + 2 * sin(time + i), 50 if is_same(soldiers, bare) else 0, 20.0 * (i % 2))
		soldiers[i].rotation.y = PI * (1 - i % 2) + 0.05 * sin(time)
		var skeleton: Skeleton3D = soldiers[i].get_node(^"Skeleton3D")
		for bone: int in 11:
			skeleton.set_bone_pose_rotation(bone, Quaternion(Vector3.RIGHT, 0.3 * sin(8 * time + bone)))


func _cast_own_rays() -> void:
	var space := scene.get_world_3d().direct_space_state
	for i: int in SOLDIERS:
		var from: Vector3 = armed[i].position + Vector3(0, 1.6, 0) - armed[i].basis.z * 0.6
		var query := PhysicsRayQueryParameters3D.create(from, armed[i ^ 1].position + Vector3(0, 1.2, 0), 1 | 4)
		query.collide_with_areas = true
		space.intersect_ray(query)


# A turn's first frame still has the work that the turn before it left, and is not counted.
func _measure(mode: Mode) -> float:
	world.process_mode = Node.PROCESS_MODE_INHERIT if mode == Mode.DOWNRANGE else Node.PROCESS_MODE_DISABLED
	var before := 0.0
	for i: int in 1 + FRAMES_A_TURN:
		var began := Time.get_ticks_usec()
		await physics_frame
		frame += 1
		_move(bare if mode == Mode.ANIMATION else armed)
		if mode == Mode.GODOT:
			_cast_own_rays()
		await process_frame
		settle()
		OS.delay_usec(maxi(began + FRAME_USEC - Time.get_ticks_usec(), 100))
		before = _thread_msec() if i == 0 else before
	return (_thread_msec() - before) / FRAMES_A_TURN
