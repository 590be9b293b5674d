extends "suite.gd"
## A match in real time, whose daemon is killed just after it has fired a shot, and before it has told
## of it. Its argument says whether the world is then "kept" in a data folder, or "lost".

const SHOTS := 60
const FRAMES_A_SHOT := 7
const OUTAGES: Dictionary[int, float] = {10: 0.1, 25: 1.0, 45: 0.3}  # Seconds, by the shot before.

var shooter: DownrangeActor
var victim: DownrangeActor


func run() -> void:
	await _play_through_outages()
	await _outlast_a_long_gap()


func _set_up() -> void:
	new_scene()
	world.arsenal = JSON.new()
	world.arsenal.data = {"weapons": {"steady": {"magazine": 500, "modes": [{"bullet": "ak47_round", "interval": 0.1}]}}}
	add_shape(add(scene, StaticBody3D.new(), Vector3(0, -1, 0)), box(Vector3(50, 2, 50)))
	var barrel: AnimatableBody3D = add(scene, AnimatableBody3D.new(), Vector3(5, 1, 0))
	add_shape(barrel, CylinderShape3D.new())
	add(barrel, DownrangeObstacle.new())
	shooter = add_person(Vector3.ZERO, {"weapons": PackedStringArray(["steady"])})
	victim = add_person(Vector3(0, 0, -10), {"max_health": 10_000})


func _wait(count: int) -> void:
	for i: int in count:
		await physics_frame


func _play_through_outages() -> void:
	_set_up()
	var shots := record(shooter.shot_fired)
	var hits := record(victim.was_hit)
	var answers := record(shooter.prediction_answered)
	var openings := record(world.opened)
	await start()
	for i: int in SHOTS:
		if OUTAGES.has(i):
			await world.world_get()
			print("KILL ", OUTAGES[i])
		await _wait(FRAMES_A_SHOT)
		shooter.fire({"target": victim.id, "prediction": i})
	await _wait(30)
	var state: Dictionary = await world.world_get()
	same(shots.map(func(e: Dictionary) -> int: return e["ammo"]), range(499, 499 - SHOTS, -1), "the shots")
	same(answers.map(func(e: Dictionary) -> int: return e["prediction"] if e["confirmed"] else -1),
			range(SHOTS), "the predictions")
	same([hits.size(), victim.health, state["actors"][1]["health"]], [SHOTS, 8500.0, 8500.0], "the harm")
	same(openings.size(), 1 if "kept" in OS.get_cmdline_user_args() else 1 + OUTAGES.size(), "openings")
	var rays := [Vector3.DOWN, Vector3.RIGHT].map(func(way: Vector3) -> Dictionary:
		return {"origin": Vector3(2, 1, 0), "direction": way})
	var met: Array = (await world.trace({"rays": rays}))["hits"]
	near(met[0].get("distance", -1), 1, "the floor")
	near(met[1].get("distance", -1), 2.5, "the barrel")
	print("REPORT %d shots through %d kills: %d fired, %d hit" % [SHOTS, OUTAGES.size(), shots.size(), hits.size()])


func _outlast_a_long_gap() -> void:
	_set_up()
	world.max_gap = 0.5
	var shots := record(shooter.shot_fired)
	var refusals := record(victim.command_refused, 2)
	await start()
	shooter.press({"target": victim.id})
	print("KILL 1.5")
	await world.reachability_changed
	await _wait(20)
	victim.fire()
	await world.reachability_changed
	var back := world.time
	await _wait(40)
	same(refusals.map(func(r: Array) -> String: return r[1]["reason"]), ["resync"], "the stale shot")
	var during := shots.filter(func(e: Dictionary) -> bool: return absf(e["time"] - back + 0.6) < 0.4)
	same(during.size(), 0, "shots in the gap")
	check(shots.back()["time"] > back + 0.2, "the held trigger fires again")
