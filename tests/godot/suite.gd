extends SceneTree
## What the suites share. One defines `run`, and builds its scenes in code.

var scene: Node3D
var world: DownrangeWorld

var _has_failed := false


func _initialize() -> void:
	await process_frame
	await call(&"run")
	if scene:
		scene.free()
	await process_frame
	print("" if _has_failed else "PASSED")
	quit(1 if _has_failed else 0)


func check(holds: bool, what: String) -> void:
	if not holds:
		_has_failed = true
		print("FAILED: ", what)


func same(got: Variant, wanted: Variant, what: String) -> void:
	check(typeof(got) == typeof(wanted) and got == wanted, "%s is %s, not %s" % [what, got, wanted])


func near(got: float, wanted: float, what: String, within := 0.002) -> void:
	check(absf(got - wanted) <= within, "%s is %s, not %s" % [what, got, wanted])


## Replaces the scene by one that has only a world, and is not yet in the tree.
func new_scene() -> void:
	if scene:
		scene.free()
	scene = Node3D.new()
	world = add(scene, DownrangeWorld.new())


func start() -> void:
	root.add_child(scene)
	await world.opened
	await frames(2)


## Runs physics frames, and has every call answered in each, however slow the machine is.
func frames(count: int) -> void:
	for i: int in count:
		await physics_frame
		await process_frame
		settle()
	await physics_frame
	await process_frame


## Blocks until the client's thread has finished all that it was given.
func settle() -> void:
	var reached := Semaphore.new()
	var request := DownrangeClient.Call.new("livez")
	request.prepare = reached.post.unbind(1)
	world.client.submit(request)
	reached.wait()


func add(parent: Node, node: Node, at := Vector3.ZERO) -> Variant:
	if node is Node3D:
		node.position = at
	parent.add_child(node)
	return node


func add_shape(body: Node, shape: Shape3D, at := Vector3.ZERO) -> CollisionShape3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	return add(body, holder, at)


func make(object: Object, properties: Dictionary) -> Variant:
	for key: String in properties:
		object.set(key, properties[key])
	return object


func box(size: Vector3) -> BoxShape3D:
	return make(BoxShape3D.new(), {"size": size})


## A plain character: a capsule of 0.4 by 1.8, which is its one hitbox.
func add_person(at: Vector3, properties: Dictionary = {}) -> DownrangeActor:
	var body := make(CharacterBody3D.new(), {"position": at}) as CharacterBody3D
	add_shape(body, make(CapsuleShape3D.new(), {"radius": 0.4, "height": 1.8}), Vector3(0, 0.9, 0))
	var actor: DownrangeActor = add(body, make(DownrangeActor.new(), properties))
	scene.add_child(body)
	return actor


## The example's soldier, without his wits.
func add_soldier(at: Vector3) -> CharacterBody3D:
	var soldier: CharacterBody3D = add(scene, load("res://example/soldier.tscn").instantiate(), at)
	soldier.ready.connect(soldier.set_physics_process.bind(false))
	return soldier


## Returns a list that gets each emission's arguments, or its one argument.
func record(from: Signal, arguments := 1) -> Array:
	var emitted := []
	from.connect(func(a: Variant = null, b: Variant = null, c: Variant = null) -> void:
		emitted.append(a if arguments == 1 else [a, b, c].slice(0, arguments)))
	return emitted
