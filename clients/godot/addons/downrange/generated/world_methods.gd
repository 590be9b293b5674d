# Generated from proto/schema by `make generate`. Do not edit.
extends Node
## One method for each operation that names a world. Await it for the reply.


func _invoke(_operation: String, _params: Dictionary, _file: PackedByteArray) -> Signal:
	assert(false, "The class that extends this one makes the call.")
	return Signal()


## Reads a world, with its actors and obstacles.
func world_get() -> Signal:
	return _invoke("world_get", {}, PackedByteArray())


## Changes a running world's rules, lane settings or arsenal. [param params] takes rules, lane,
## arsenal, if_tuning_hash.
func world_update(params: Dictionary = {}) -> Signal:
	return _invoke("world_update", params, PackedByteArray())


## Deletes a world, and returns its last state. [param params] takes if_hash, brief.
func world_delete(params: Dictionary = {}) -> Signal:
	return _invoke("world_delete", params, PackedByteArray())


## Reads every definition, with defaults filled in.
func arsenal_get() -> Signal:
	return _invoke("arsenal_get", {}, PackedByteArray())


## Advances a world: poses and commands in, events and verdicts out. [param params] takes time, dt,
## actors, remove_actors, obstacles, remove_obstacles, commands, lanes, after, resync, event_types,
## continuous, sights, odds, threats, statuses.
func tick(params: Dictionary = {}) -> Signal:
	return _invoke("tick", params, PackedByteArray())


## Runs one `fire` command now. [param params] takes actor, do, at, mode, weapon, ammo, amount,
## bullet, origin, aim, point, target, arc, lock, rewind, prediction, only_if_clear, zone,
## direction, run, jump, advice, bullet_id.
func fire(params: Dictionary = {}) -> Signal:
	return _invoke("fire", params, PackedByteArray())


## Runs one `spawn` command now. [param params] takes actor, do, at, mode, weapon, ammo, amount,
## bullet, origin, aim, point, target, arc, lock, rewind, prediction, only_if_clear, zone,
## direction, run, jump, advice, bullet_id.
func bullet_spawn(params: Dictionary = {}) -> Signal:
	return _invoke("bullet_spawn", params, PackedByteArray())


## Lists the bullets in flight.
func bullet_list() -> Signal:
	return _invoke("bullet_list", {}, PackedByteArray())


## Checks lines of fire for friends and walls. [param params] takes lanes.
func lanes(params: Dictionary = {}) -> Signal:
	return _invoke("lanes", params, PackedByteArray())


## Casts rays and spheres, which harm nobody. [param params] takes rays.
func trace(params: Dictionary = {}) -> Signal:
	return _invoke("trace", params, PackedByteArray())


## Finds the non-friends whom actors see. [param params] takes sights.
func sight(params: Dictionary = {}) -> Signal:
	return _invoke("sight", params, PackedByteArray())


## Estimates shots' chances to hit, to kill and to harm a friend. [param params] takes odds.
func odds(params: Dictionary = {}) -> Signal:
	return _invoke("odds", params, PackedByteArray())


## Finds the bullets in flight that will harm actors, and a dodge. [param params] takes threats.
func threats(params: Dictionary = {}) -> Signal:
	return _invoke("threats", params, PackedByteArray())


## Returns the events that one `fire` or `spawn` command would cause. [param params] takes actor,
## do, at, mode, weapon, ammo, amount, bullet, origin, aim, point, target, arc, lock, rewind,
## prediction, only_if_clear, zone, direction, run, jump, advice, bullet_id.
func preview(params: Dictionary = {}) -> Signal:
	return _invoke("preview", params, PackedByteArray())


## Finds the direction that meets a target. [param params] takes shooter, target, point, origin,
## weapon, mode, arc, flight, advice, lane, ignore, zone.
func aim(params: Dictionary = {}) -> Signal:
	return _invoke("aim", params, PackedByteArray())


## Reads retained events. [param params] takes after.
func events(params: Dictionary = {}) -> Signal:
	return _invoke("events", params, PackedByteArray())


## Reads a world's statistics.
func world_dump() -> Signal:
	return _invoke("world_dump", {}, PackedByteArray())


## Makes an independent copy of a world. [param params] takes name, seed, record, idle_timeout,
## clock, tick_rate.
func world_fork(params: Dictionary = {}) -> Signal:
	return _invoke("world_fork", params, PackedByteArray())


## Downloads a world, whole but for its level.
func snapshot_get() -> Signal:
	return _invoke("snapshot_get", {}, PackedByteArray())


## Restores a snapshot in place of a world, under a new `epoch`. [param params] takes name, seed,
## record, idle_timeout, clock, tick_rate.
func snapshot_put(file: PackedByteArray, params: Dictionary = {}) -> Signal:
	return _invoke("snapshot_put", params, file)


## Downloads a world's recording, with its level.
func recording_get() -> Signal:
	return _invoke("recording_get", {}, PackedByteArray())


## Reads a world for drawing. It moves no statistic, and keeps no idle world alive. [param params]
## takes after, max_events, max_bullets, record_lanes, lanes_after, lanes, preview, arsenal,
## record_rewinds, rewinds_after.
func view(params: Dictionary = {}) -> Signal:
	return _invoke("view", params, PackedByteArray())


## Downloads a world's level, or the mesh of an obstacle, as binary PLY. [param params] takes
## digest.
func mesh_get(params: Dictionary = {}) -> Signal:
	return _invoke("mesh_get", params, PackedByteArray())
