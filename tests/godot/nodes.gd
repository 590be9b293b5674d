extends "suite.gd"
## The three nodes, their signals and the queries.


func run() -> void:
	for method: Dictionary in get_script().get_script_method_list():
		if method["name"].begins_with("test_"):
			new_scene()
			await call(method["name"])


func _ahead(from: Vector3, more: Dictionary = {}) -> Dictionary:
	var reply: Dictionary = await world.trace({"rays": [more.merged({"origin": from, "direction": Vector3.FORWARD})]})
	return reply["hits"][0]


func test_a_shot_hits_kills_and_is_confirmed() -> void:
	var shooter := add_person(Vector3.ZERO, {"team": 1})
	var victim := add_person(Vector3(0, 0.7, -10), {"team": 2, "max_health": 20})
	var hits := record(victim.was_hit)
	var deaths := record(world.actor_died)
	var answers := record(shooter.prediction_answered)
	var refusals := record(shooter.command_refused, 2)
	var bullets := record(world.bullet_spawned)
	await start()
	shooter.fire({"prediction": 7})
	shooter.fire({"prediction": 8})
	await frames(2)
	same(hits.size(), 1, "hits")
	near(hits[0]["position"].z, -9.6, "the hit's place", 0.01)
	same([hits[0]["attacker"], deaths[0]["victim"]], [shooter.id, victim.id], "who took part")
	same([victim.health, victim.is_alive, bullets.size()], [0.0, false, 1], "the outcome")
	same(answers.map(func(e: Dictionary) -> Array: return [e["prediction"], e["confirmed"]]),
			[[7, true], [8, false]], "the predictions")
	same(refusals[0][1]["reason"], "cooldown", "the refusal")
	victim.get_parent().position.x = 3
	victim.respawn()
	await frames(1)
	same((await _ahead(Vector3(3, 1.5, 0))).get("actor"), victim.id, "who came back")
	victim.get_parent().free()
	await frames(1)
	same((await _ahead(Vector3(3, 1.5, 0)))["kind"], "none", "what is left of him")


func test_commands_wait_for_the_world() -> void:
	var shooter := add_person(Vector3.ZERO)
	var victim := add_person(Vector3(0, 0, -10))
	root.add_child(scene)
	shooter.fire({"target": victim.id})
	same((await world.world_get())["actors"].size(), 2, "the actors that an early query sees")
	await frames(3)
	same(victim.health, 75.0, "his health")


func test_a_late_comer_is_set_up_from_code() -> void:
	var shooter := add_person(Vector3.ZERO)
	await start()
	var giant := add_person(Vector3(0, 0, -10))
	giant.max_health = 500
	await frames(1)
	shooter.fire({"target": giant.id})
	await frames(1)
	same(giant.health, 475.0, "his health")


func test_a_shot_between_frames_meets_what_is_on_the_screen() -> void:
	var shooter := add_person(Vector3.ZERO)
	var runner := add_person(Vector3(0.5, 0.7, -10))
	await start()
	await physics_frame
	runner.get_parent().position.x = 0.3
	await process_frame
	shooter.fire()
	await frames(2)
	same(runner.health, 75.0, "his health")


func test_a_blocked_lane_names_its_blocker_sidestep_and_wait() -> void:
	var shooter := add_person(Vector3.ZERO, {"team": 1})
	var friend := add_person(Vector3(0.1, 0, -5), {"team": 1})
	var enemy := add_person(Vector3(0, 0, -10), {"team": 2})
	var blocks := record(shooter.lane_blocked, 3)
	var clearings := record(shooter.lane_cleared)
	world.draw_lanes = true
	await start()
	shooter.watch_lane(enemy)
	await frames(5)
	same(blocks.size(), 1, "the signals for one block")
	same([blocks[0][0], blocks[0][2]], [friend, -1.0], "the blocker, and the wait for one who stands")
	check(world._drawer.mesh.get_surface_count() == 1, "the lane is drawn")
	shooter.get_parent().position += blocks[0][1]
	shooter.teleport()
	await frames(2)
	same([clearings.size(), shooter.lane["can_fire"]], [1, true], "the lane after the sidestep")


func test_the_level_has_materials_and_only_what_collides() -> void:
	var wall: StaticBody3D = add(scene, StaticBody3D.new(), Vector3(0, 0, -5))
	add_shape(wall, box(Vector3.ONE)).set_meta(&"material", "oak")
	add_shape(wall, box(Vector3.ONE), Vector3(2, 0, 0))
	add_shape(wall, box(Vector3.ONE), Vector3(4, 0, 0)).disabled = true
	wall.physics_material_override = make(PhysicsMaterial.new(), {"resource_name": "béton"})
	add_shape(add(scene, Area3D.new(), Vector3(6, 0, -5)), box(Vector3.ONE))
	add_shape(add(scene, make(StaticBody3D.new(), {"collision_layer": 2}), Vector3(8, 0, -5)), box(Vector3.ONE))
	var paint: Material = make(StandardMaterial3D.new(), {"resource_name": "brick"})
	add(scene, make(CSGBox3D.new(), {"use_collision": true, "material": paint}), Vector3(10, 0, -5))
	world.collision_mask = 1
	var impacts := record(world.impacted)
	await start()
	var materials := []
	for x: float in [0, 2, 4, 6, 8, 10]:
		materials.append((await _ahead(Vector3(x, 0, 0))).get("material"))
	same(materials, ["oak", "béton", null, null, null, "brick"], "the materials")
	same((await world.client.level_list())["levels"], [], "the names left on the daemon")
	world.command({"do": "spawn", "bullet": "pistol_round", "origin": Vector3.ZERO, "aim": Vector3.FORWARD})
	await frames(3)
	same(impacts[0]["position"], Vector3(0, 0, -4.5), "the impact")


func test_an_obstacle_moves_changes_and_goes() -> void:
	var door: AnimatableBody3D = add(scene, AnimatableBody3D.new(), Vector3(0, 0, -5))
	var leaf := add_shape(door, box(Vector3(1, 2, 0.2)))
	var obstacle: DownrangeObstacle = add(door, make(DownrangeObstacle.new(), {"material": "steel"}))
	await start()
	var hit := await _ahead(Vector3.ZERO)
	same([world.obstacle(hit["obstacle"]), hit["material"]], [obstacle, "steel"], "what was met")
	near(hit["distance"], 4.9, "the door")
	leaf.shape = make(CylinderShape3D.new(), {"radius": 1})
	door.position.z = -6
	obstacle.refresh()
	await frames(2)
	near((await _ahead(Vector3.ZERO))["distance"], 5, "the pillar")
	door.free()
	await frames(1)
	same((await _ahead(Vector3.ZERO))["kind"], "none", "what is left")


func test_hitboxes_have_zones_and_may_be_lost() -> void:
	var soldier := add_soldier(Vector3(0, 0, -5))
	soldier.get_node("Skeleton3D/Hips").set_meta(&"zone", "belly")
	await start()
	var zones := []
	for from: Vector3 in [Vector3(0, 1.67, 0), Vector3(0, 1.3, 0), Vector3(0, 0.98, 0), Vector3(0.1, 0.3, 0)]:
		zones.append((await _ahead(from)).get("zone"))
	same(zones, ["head", "torso", "belly", "legs"], "the zones")
	soldier.get_node("Skeleton3D/Head").free()
	await frames(1)
	same((await _ahead(Vector3(0, 1.67, 0)))["kind"], "none", "his head")
	same((await _ahead(Vector3(0.1, 0.3, 0))).get("zone"), "legs", "his leg")


func test_a_driven_actor_moves_its_parent() -> void:
	add_shape(add(scene, StaticBody3D.new()), WorldBoundaryShape3D.new())
	var walker := add_person(Vector3(5, 0, 0), {"driven": true})
	await start()
	walker.command("move", {"direction": Vector3.RIGHT})
	await frames(60)
	near(walker.get_parent().position.x, 7.9, "his place", 0.15)


func test_queries_have_godots_types() -> void:
	var shooter := add_person(Vector3.ZERO, {"id": 1})
	var victim := add_person(Vector3(0, 0, -10), {"id": 2})
	world.arsenal = JSON.new()
	world.arsenal.parse('{"weapons": {"gold": {"extends": "pistol", "magazine": 7}}}')
	world.options = {"name": "typed", "rules": {"gravity": 3}}
	shooter.weapons = ["gold"]
	await start()
	var preview: Dictionary = await world.preview({"actor": 1, "target": 2})
	same([preview["events"][0]["ammo"], preview["events"][0]["origin"], victim.health],
			[6, Vector3(0, 1.6, 0), 100.0], "the preview")
	near((await world.aim({"shooter": 1, "point": Vector3(0, 1.6, -9)}))["direction"].z, -1, "the aim")
	same((await world.lanes({"lanes": [{"shooter": 1, "target": 2}]}))["lanes"][0]["can_fire"], true, "the lane")
	var read: Dictionary = await world.world_get()
	same([read["id"], read["rules"]["gravity"], read["actors"][1]["position"]],
			["typed", 3.0, Vector3(0, 0, -10)], "the world")
	same((await world.events({"after": 0}))["missed"], 0, "what was missed")
	var projected: Dictionary = await world.client.rules_project_position(
			{"position": Vector3.ONE, "velocity": Vector3.UP, "seconds": 2})
	same(projected["value"], Vector3(1, 3, 1), "the projection")
	same((await world.trace({"rays": [{}]}))["error"]["detail"], "/rays/0/origin: it is required", "the fault")
	same((await world.preview({"actr": 1}))["error"]["pointer"], "/actr", "the daemon's fault")
	scene.free()
	scene = null
	var client := DownrangeClient.new(OS.get_environment("DOWNRANGE_URL"))
	same((await client.world_list())["worlds"], [], "the worlds that are left")
	client.close()


func test_a_restored_world_is_taken_up() -> void:
	var shooter := add_person(Vector3.ZERO)
	var victim := add_person(Vector3(0, 0, -10))
	await start()
	var snapshot: PackedByteArray = (await world.snapshot_get())["file"]
	shooter.fire({"target": victim.id})
	await frames(20)
	same(victim.health, 75.0, "his health")
	world.snapshot_put(snapshot)
	await world.opened
	same(victim.health, 100.0, "his health in the snapshot")
	shooter.fire({"target": victim.id})
	await frames(5)
	same(victim.health, 75.0, "his health after another shot")


func test_a_mistake_is_named_and_spares_the_rest() -> void:
	var shooter := add_person(Vector3.ZERO)
	var victim := add_person(Vector3(0, 0, -10))
	var stray := add_person(Vector3(9, 0, 0))
	stray.get_parent().name = "Stray"
	await start()
	print("EXPECT /trget: command has no such field")
	print("EXPECT Stray/")
	shooter.fire({"trget": 1})
	stray.weapons = ["ak48"]
	shooter.fire({"target": victim.id})
	await frames(2)
	same(victim.health, 75.0, "his health")


func test_a_refused_world_fails_its_calls() -> void:
	world.stored_level = "nowhere"
	print("EXPECT nowhere")
	root.add_child(scene)
	same((await world.world_get())["error"]["code"], "invalid", "the answer")


func test_a_call_gives_up_on_a_daemon_that_is_not_there() -> void:
	var unserved := TCPServer.new()
	unserved.listen(0, "127.0.0.1")
	var client := DownrangeClient.new("http://127.0.0.1:%d" % unserved.get_local_port())
	unserved.stop()
	client.patience = 0.1
	same((await client.info())["error"]["code"], "no_answer", "the answer")
	client.close()
	same((await DownrangeClient.new("tcp://127.0.0.1:1").info())["error"]["code"], "invalid", "the URL")
