# Generated from proto/schema by `make generate`. Do not edit.
extends RefCounted
## One method for each operation that names no world. Await it for the reply.


func _invoke(_operation: String, _params: Dictionary, _file: PackedByteArray) -> Signal:
	assert(false, "The class that extends this one makes the call.")
	return Signal()


## Creates a world. [param params] takes name, seed, time, frame, level, rules, lane, arsenal,
## actors, obstacles, record, idle_timeout, clock, tick_rate.
func world_create(params: Dictionary = {}) -> Signal:
	return _invoke("world_create", params, PackedByteArray())


## Lists the worlds.
func world_list() -> Signal:
	return _invoke("world_list", {}, PackedByteArray())


## Stores a mesh file as a level, or replaces one. [param params] takes frame, from, include,
## exclude, raw.
func level_put(name: String, file: PackedByteArray, params: Dictionary = {}) -> Signal:
	return _invoke("level_put", params.merged({"name": name}), file)


## Lists the levels.
func level_list() -> Signal:
	return _invoke("level_list", {}, PackedByteArray())


## Describes a level.
func level_get(name: String) -> Signal:
	return _invoke("level_get", {"name": name}, PackedByteArray())


## Frees a level's name. Worlds that use the level keep it.
func level_delete(name: String) -> Signal:
	return _invoke("level_delete", {"name": name}, PackedByteArray())


## Where someone will be. [param params] takes position, velocity, seconds.
func rules_project_position(params: Dictionary = {}) -> Signal:
	return _invoke("rules_project_position", params, PackedByteArray())


## How far a point is from a lane. [param params] takes point, muzzle, target, overshoot.
func rules_distance_to_lane(params: Dictionary = {}) -> Signal:
	return _invoke("rules_distance_to_lane", params, PackedByteArray())


## The verdict that a gap earns; without one, `clear`. [param params] takes closest_approach,
## radius, graze_margin, frame.
func rules_classify_lane(params: Dictionary = {}) -> Signal:
	return _invoke("rules_classify_lane", params, PackedByteArray())


## The step that pivots a lane clear of a point. [param params] takes muzzle, target, friend,
## radius, clearance, frame.
func rules_sidestep_offset(params: Dictionary = {}) -> Signal:
	return _invoke("rules_sidestep_offset", params, PackedByteArray())


## Whether a gap crowds the muzzle. [param params] takes distance, clearance, frame.
func rules_within_muzzle_clearance(params: Dictionary = {}) -> Signal:
	return _invoke("rules_within_muzzle_clearance", params, PackedByteArray())


## When a friend will be out. [param params] takes closest_approach, rate, radius, frame.
func rules_seconds_until_lane_clears(params: Dictionary = {}) -> Signal:
	return _invoke("rules_seconds_until_lane_clears", params, PackedByteArray())


## Reads the statistics of the whole process.
func process_dump() -> Signal:
	return _invoke("process_dump", {}, PackedByteArray())


## Reads the version and the limits.
func info() -> Signal:
	return _invoke("info", {}, PackedByteArray())


## Answers while the process runs.
func livez() -> Signal:
	return _invoke("livez", {}, PackedByteArray())


## Answers 503 while the daemon recovers, drains or stops.
func readyz() -> Signal:
	return _invoke("readyz", {}, PackedByteArray())


## Reads the metrics, in Prometheus text.
func metrics() -> Signal:
	return _invoke("metrics", {}, PackedByteArray())


## Reads this API's description, in OpenAPI 3.1.
func openapi() -> Signal:
	return _invoke("openapi", {}, PackedByteArray())


## Restores a snapshot as a new world. [param params] takes name, seed, record, idle_timeout, clock,
## tick_rate.
func world_restore(file: PackedByteArray, params: Dictionary = {}) -> Signal:
	return _invoke("world_restore", params, file)


## Advances many worlds, in parallel. [param params] takes ticks.
func ticks(params: Dictionary = {}) -> Signal:
	return _invoke("ticks", params, PackedByteArray())


## Refuses new worlds from now on, and stops the daemon once it has none. [param params] takes
## seconds.
func drain(params: Dictionary = {}) -> Signal:
	return _invoke("drain", params, PackedByteArray())
