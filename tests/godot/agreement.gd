extends "suite.gd"
## Casts the same rays in Godot and in the daemon, in a scene where everything moves. Each ray is
## traced once at once, and once some frames later with a rewind. The two agree if they meet the same
## hitbox, obstacle or level within a centimetre. A ray counts for the kind that Godot met, or else for
## the one that the daemon met. A miss by both, or a stray ray into the floor, does not count.

const FRAMES := 400
const RAYS_A_KIND := 16
const MOST_REWIND := 24  # Frames.
const TOLERANCE := 0.01
const TARGET := 0.995
const KINDS: Array[String] = ["capsule hitboxes", "box hitboxes", "door", "lift", "rolling barrel", "level"]
const WHENS: Array[String] = ["present", "rewound", "without its rewind"]
const SOLID_LAYERS := 1 | 4

var random := RandomNumberGenerator.new()
var soldiers: Array[CharacterBody3D] = []
var door: AnimatableBody3D
var lift: AnimatableBody3D
var barrel: RigidBody3D
var targets: Dictionary = {}  # By kind: pairs of a node, and a box around it in its own space.
var kind_by_name: Dictionary = {}  # Of hitboxes and obstacles.
var hollows: Array[AABB] = []  # Godot does not see a mesh from inside, so no ray starts here.
var due: Dictionary = {}  # By frame: batches to trace again.
var tallies: Dictionary = {}  # By [kind, when]: rays, and those that agree.


func run() -> void:
	random.seed = 20
	new_scene()
	for kind: String in KINDS:
		targets[kind] = []
	_build_level()
	_build_movers()
	for i: int in 8:
		_build_soldier()
	await start()
	make(barrel, {"gravity_scale": 1, "linear_velocity": Vector3(-3, 0, 0)})
	for frame: int in FRAMES + MOST_REWIND:
		await physics_frame
		_cast(frame)
		_move(frame / 60.0)
		await process_frame
		settle()
	await frames(1)
	_report()


func _vector(reach: float) -> Vector3:
	return Vector3(random.randf_range(-1, 1), random.randf_range(-1, 1), random.randf_range(-1, 1)) * reach


func _aim_at(kind: String, holder: CollisionShape3D) -> void:
	targets[kind].append([holder, holder.shape.get_debug_mesh().get_aabb()])


func _build_level() -> void:
	add_shape(add(scene, StaticBody3D.new()), WorldBoundaryShape3D.new())
	var points := PackedVector3Array()
	for i: int in 30:
		points.append(_vector(1))
	var shapes: Array[Shape3D] = [
		box(Vector3(1, 2, 3)), make(SphereShape3D.new(), {"radius": 1}), CapsuleShape3D.new(),
		make(CylinderShape3D.new(), {"radius": 0.8}), make(ConvexPolygonShape3D.new(), {"points": points}),
		make(ConcavePolygonShape3D.new(), {"data": points, "backface_collision": true}),
	]
	var rocks: StaticBody3D = add(scene, make(StaticBody3D.new(), {"rotation": Vector3(0, 0.2, 0)}), Vector3(0, 2, 40))
	for i: int in shapes.size():
		var holder := add_shape(rocks, shapes[i], Vector3(5 * i, 0, 0))
		holder.rotation = _vector(PI)
		_aim_at("level", holder)
	var outline := PackedVector2Array([Vector2(0, 0), Vector2(2, 0), Vector2(2, 2), Vector2(1, 0.7), Vector2(0, 2)])
	var polygon: Node3D = add(rocks, make(CollisionPolygon3D.new(), {"polygon": outline}), Vector3(-6, 0, 0))
	targets["level"].append([polygon, AABB(Vector3(0, 0, -0.5), Vector3(2, 2, 1))])
	_build_terrain()
	_build_csg_and_grid()


func _build_terrain() -> void:
	var heights := PackedFloat32Array()
	for i: int in 16 * 16:
		heights.append(random.randf_range(0.1, 1))
	var hills: Shape3D = make(HeightMapShape3D.new(), {"map_width": 16, "map_depth": 16, "map_data": heights})
	_aim_at("level", add_shape(add(scene, StaticBody3D.new(), Vector3(0, 0, -40)), hills))
	hollows.append(AABB(Vector3(-20, 0, -60), Vector3(40, 1.1, 40)))


func _build_csg_and_grid() -> void:
	var block: CSGBox3D = add(scene, make(CSGBox3D.new(), {"size": Vector3(2, 2, 2), "use_collision": true}), Vector3(-20, 2, 40))
	add(block, make(CSGSphere3D.new(), {"radius": 1.2, "operation": CSGShape3D.OPERATION_SUBTRACTION}))
	targets["level"].append([block, AABB(-Vector3.ONE, 2 * Vector3.ONE)])
	hollows.append(AABB(block.position - Vector3.ONE, 2 * Vector3.ONE))
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_mesh(0, BoxMesh.new())
	library.set_item_shapes(0, [box(Vector3(1.5, 0.5, 1)), Transform3D(Basis(Vector3.UP, 0.3), Vector3(0.2, 0.3, 0))])
	var grid: GridMap = add(scene, make(GridMap.new(), {"mesh_library": library}), Vector3(-40, 1, 40))
	for i: int in 9:
		grid.set_cell_item(Vector3i(i % 3, 0, i / 3), 0, random.randi_range(0, 23))
	targets["level"].append([grid, AABB(Vector3.ZERO, Vector3(6, 2, 6))])


func _add_mover(kind: String, body: PhysicsBody3D, at: Vector3, shapes: Dictionary) -> Variant:
	add(scene, body, at)
	for shape: Shape3D in shapes:
		_aim_at(kind, add_shape(body, shape, shapes[shape]))
	var id := 1 + kind_by_name.size()
	add(body, make(DownrangeObstacle.new(), {"id": id}))
	kind_by_name["obstacle %d" % id] = kind
	return body


func _build_movers() -> void:
	door = _add_mover("door", AnimatableBody3D.new(), Vector3(30, 1.3, 0), {box(Vector3(1.2, 2.4, 0.08)): Vector3(0.6, 0, 0)})
	lift = _add_mover("lift", AnimatableBody3D.new(), Vector3(40, 3, 0),
			{box(Vector3(3, 0.3, 3)): Vector3.ZERO, box(Vector3(3, 1, 0.1)): Vector3(0, 0.65, 1.45)})
	barrel = _add_mover("rolling barrel", RigidBody3D.new(), Vector3(-30, 0.45, 0),
			{make(CylinderShape3D.new(), {"radius": 0.4, "height": 1.1}): Vector3.ZERO})
	make(barrel, {"rotation": Vector3(PI / 2, 0, 0), "gravity_scale": 0, "can_sleep": false})


func _build_soldier() -> void:
	var soldier := add_soldier(Vector3.ZERO)
	soldiers.append(soldier)
	for holder: CollisionShape3D in soldier.get_node("Skeleton3D").find_children("*", "CollisionShape3D"):
		var kind := "box hitboxes" if holder.shape is BoxShape3D else "capsule hitboxes"
		var zone := "hitbox %d" % kind_by_name.size()
		holder.get_parent().set_meta(&"zone", zone)
		kind_by_name[zone] = kind
		_aim_at(kind, holder)


func _move(time: float) -> void:
	door.rotation.y = 1.4 * sin(2 * time)
	lift.position.y = 3 + 2 * sin(1.5 * time)
	barrel.apply_torque(Vector3(0, 0, 0.1))
	for i: int in soldiers.size():
		var angle := 0.7 * time + TAU * i / soldiers.size()
		soldiers[i].position = Vector3(8 * cos(angle), 0.3 + 0.2 * sin(5 * angle), 8 * sin(angle))
		soldiers[i].rotation.y = 2 * angle
		var skeleton: Skeleton3D = soldiers[i].get_node("Skeleton3D")
		for bone: int in skeleton.get_bone_count():
			var phase := 6 * time + bone + i
			skeleton.set_bone_pose_rotation(bone, Quaternion.from_euler(0.5 * Vector3(sin(phase), cos(0.7 * phase), sin(1.3 * phase))))


# From open air a few metres away, through a point in or just beside something of that kind.
func _draw_ray(kind: String, space: PhysicsDirectSpaceState3D) -> Dictionary:
	var target: Array = targets[kind][random.randi() % targets[kind].size()]
	var bounds: AABB = target[1]
	var point: Vector3 = target[0].global_transform * (bounds.get_center() + _vector(0.6) * bounds.size)
	var origin := point + _vector(1).normalized() * random.randf_range(2, 8)
	var probe: PhysicsPointQueryParameters3D = make(PhysicsPointQueryParameters3D.new(),
			{"position": origin, "collide_with_areas": true, "collision_mask": SOLID_LAYERS})
	if origin.y < 0.05 or space.intersect_point(probe, 1) or hollows.any(func(h: AABB) -> bool: return h.has_point(origin)):
		return _draw_ray(kind, space)
	return {"origin": origin, "direction": origin.direction_to(point), "range": 12.0}


func _ask_godot(ray: Dictionary, space: PhysicsDirectSpaceState3D) -> Array:
	var query := PhysicsRayQueryParameters3D.create(ray["origin"], ray["origin"] + ray["direction"] * ray["range"], SOLID_LAYERS)
	query.collide_with_areas = true
	var hit := space.intersect_ray(query)
	if hit.is_empty():
		return ["", 0.0]
	var collider: Node = hit["collider"]
	var met: String = collider.get_meta(&"zone", "level")
	for child: Node in collider.get_children():
		met = "obstacle %d" % child.id if child is DownrangeObstacle else met
	return [met, ray["origin"].distance_to(hit["position"])]


func _cast(frame: int) -> void:
	for batch: Array in due.get(frame, []):
		_compare("rewound", batch[0].map(func(ray: Dictionary) -> Dictionary: return ray.merged({"rewind": batch[2] / 60.0})), batch[1])
		_compare("without its rewind", batch[0], batch[1])
	if frame >= FRAMES:
		return
	var space := scene.get_world_3d().direct_space_state
	var rays := []
	for kind: String in KINDS:
		for i: int in RAYS_A_KIND:
			rays.append(_draw_ray(kind, space))
	var answers := rays.map(_ask_godot.bind(space))
	_compare("present", rays, answers)
	var rewind := random.randi_range(1, MOST_REWIND)
	due.get_or_add(frame + rewind, []).append([rays, answers, rewind])


func _compare(moment: String, rays: Array, answers: Array) -> void:
	var hits: Array = (await world.trace({"rays": rays}))["hits"]
	for i: int in rays.size():
		var hit: Dictionary = hits[i]
		var met: String = hit.get("zone", "obstacle %d" % hit["obstacle"] if hit.has("obstacle") else "level" if hit["kind"] == "map" else "")
		var kind: String = kind_by_name.get(answers[i][0], kind_by_name.get(met, ""))
		if kind.is_empty() and KINDS[i / RAYS_A_KIND] == "level" and "level" in [met, answers[i][0]]:
			kind = "level"
		var agrees: bool = met == answers[i][0] and absf(hit.get("distance", 0.0) - answers[i][1]) <= TOLERANCE
		if kind:
			var tally: Array = tallies.get_or_add([kind, moment], [0, 0])
			tally[0] += 1
			tally[1] += 1 if agrees else 0
		if not agrees and moment != WHENS[2] and "verbose" in OS.get_cmdline_user_args():
			print(moment, " ", rays[i], ": Godot ", answers[i], ", the daemon ", hit)


# The last column shows that the comparison can fail.
func _report() -> void:
	var total := 0
	print("REPORT \nREPORT Against %s:" % ProjectSettings.get_setting("physics/3d/physics_engine"))
	for kind: String in KINDS:
		var line := "REPORT   %-17s" % kind
		for moment: String in WHENS:
			var tally: Array = tallies.get([kind, moment], [0, 0])
			var share: float = tally[1] / maxf(tally[0], 1)
			line += "  %s %6.2f%% of %5d" % [moment, 100 * share, tally[0]]
			if moment != WHENS[2]:
				total += tally[0]
				check(share >= TARGET and tally[0] >= 2000, "%s, %s, agree" % [kind, moment])
			elif kind != "level":
				check(share < 0.9, kind + " has moved")
		print(line)
	print("REPORT   %d rays, present and rewound" % total)
	check(total >= 20_000, "there were enough rays")
