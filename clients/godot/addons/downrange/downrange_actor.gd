class_name DownrangeActor
extends "scene/member.gd"
## Someone who shoots or is shot. Make it a child of the character, at its feet.

signal shot_fired(event: Dictionary)
signal was_hit(event: Dictionary)
signal died(event: Dictionary)
signal prediction_answered(event: Dictionary)
## One of its commands was not carried out. [param result] has the [code]reason[/code].
signal command_refused(command: Dictionary, result: Dictionary)
## The lane that it watches became blocked, or by someone else; or a shot was withheld.
## [param blocker] is null for a wall. [param sidestep] opens the lane, and is zero if none was
## found. [param wait] is the seconds until it may fire, or -1 if waiting will not do.
signal lane_blocked(blocker: DownrangeActor, sidestep: Vector3, wait: float)
## The lane that it watches may be fired along.
signal lane_cleared

const Hitboxes := preload("scene/hitboxes.gd")
const Tick := preload("client/tick.gd")
const Validator := preload("client/validator.gd")

## Fields that say what happens now, and so are not sent again to a world that is made anew.
const PASSING_FIELDS: Array[String] = [
	"teleport", "respawn", "position", "velocity", "alive", "health", "inventory", "protected",
	"feigning_death", "armor", "unset",
]

## Actors of one team are friends. 0 is nobody's friend.
@export var team := 0:
	set(value):
		team = value
		update({"team": value} if value != 0 else {"unset": ["team"]})
## Names from the arsenal. It holds the first.
@export var weapons: PackedStringArray = ["ak47"]:
	set(value):
		weapons = value
		update({"weapons": value})
@export var max_health := 100.0:
	set(value):
		max_health = value
		update({"max_health": value})
## The arsenal's name for its hull and eye height.
@export var body := "human":
	set(value):
		body = value
		update({"body": value})
## Shots leave from here, along its -Z. Without one they go from the body's eye, straight ahead.
@export var eye: Node3D
## The collision shapes below it are the hitboxes. By default, those on the parent's [Skeleton3D],
## or else the parent's own.
@export var hitbox_root: Node
## For lag compensation: seconds of round trip and interpolation by which its player sees the past.
@export var rewind := 0.0:
	set(value):
		rewind = value
		update({"rewind": value})
## The daemon moves it, as "move" commands say, and the parent follows.
@export var driven := false:
	set(value):
		driven = value
		update({"driven": value})

## As of the latest event. To change it, use [method update] or [method respawn].
var health := NAN:
	get:
		return max_health if is_nan(health) else health
var is_alive := true
## The latest answer about the lane that it watches, or empty.
var lane: Dictionary = {}

var _hitboxes: Array[CollisionShape3D] = []
var _pose: Variant  # This frame's, as tick.gd lays it out, or null.
var _changes: Dictionary = {}  # For the next tick.
var _settings: Dictionary = {}  # All that it has been told, for a world that is made anew.
var _inventory: Dictionary = {}
var _lane_query: Dictionary = {}
var _obstruction := -1  # Of the lane: a friend's id, 0 for anything else, or -1 for nothing.
var _has_acted := false
var _needs_hitboxes := true
var _needs_state := true
var _needs_place := true  # Even a driven actor is told where it starts.


## Pulls the trigger once. [param fields] are a command's, such as mode, target, point,
## only_if_clear, prediction or rewind.
func fire(fields: Dictionary = {}) -> void:
	var is_aimed := fields.has("aim") or fields.has("point") or fields.has("target")
	var ahead := -(eye if eye else self).global_basis.z
	command("fire", fields if is_aimed else fields.merged({"aim": ahead}))


## Holds the trigger until [method release]. The weapon keeps its own rate.
func press(fields: Dictionary = {}) -> void:
	command("press", fields)


func release(fields: Dictionary = {}) -> void:
	command("release", fields)


func reload() -> void:
	command("reload")


func switch_to(weapon: String) -> void:
	command("switch", {"weapon": weapon})


## Any command, such as "give", "damage" or "move".
func command(action: String, fields: Dictionary = {}) -> void:
	if _has_joined:
		_has_acted = true
		world.command(fields.merged({"actor": id, "do": action}, true))


## Changes any of the daemon's fields of an actor, such as armor or protected.
func update(fields: Dictionary) -> void:
	var fault := Validator.fault("actor", fields.merged({"id": 1}))
	if fault:
		push_error("Downrange: in an update of %s, %s" % [name, fault])
		return
	var unset: Array = _changes.get("unset", []) + Array(fields.get("unset", []))
	for key: String in fields.get("unset", []):
		_changes.erase(key)
		_settings.erase(key)
	for key: String in fields:
		unset.erase(key)
		if key not in PASSING_FIELDS:
			_settings[key] = fields[key]
	_changes.merge(fields.duplicate(true), true)
	_changes["unset"] = unset
	if fields.has("health"):
		health = fields["health"]


## Call it when you move the character by a jump, so that it cannot be hit on the way.
func teleport() -> void:
	update({"teleport": true})


## Begins a new life, wherever the character is by the end of this frame.
func respawn() -> void:
	update({"respawn": true})
	_begin_life()


## Asks in every tick whether a friend or a wall is in the way of [param target]: a
## [DownrangeActor], a [Vector3], or null to stop. [param fields] are a lane query's, such as zone.
func watch_lane(target: Variant, fields: Dictionary = {}) -> void:
	var query := {}
	if target is DownrangeActor:
		query = fields.merged({"shooter": id, "target": target.id})
	elif target != null:
		query = fields.merged({"shooter": id, "point": target})
	var fault := Validator.fault("lane_query", query) if query else ""
	if fault:
		push_error("Downrange: in a lane of %s, %s" % [name, fault])
		return
	if query.is_empty() or query.get("target") != _lane_query.get("target"):
		lane = {}
	_lane_query = query


## Call it after adding, resizing, enabling or disabling a hitbox. Moving one needs nothing.
func refresh_hitboxes() -> void:
	_hitboxes = Hitboxes.find(_subject(), hitbox_root)
	for hitbox: CollisionShape3D in _hitboxes:
		if not hitbox.tree_exiting.is_connected(_on_hitbox_leaving):
			hitbox.tree_exiting.connect(_on_hitbox_leaving, CONNECT_ONE_SHOT)
	var shapes := Hitboxes.describe(_hitboxes)
	update({"shapes": shapes} if shapes else {"unset": ["shapes", "bones"]})
	_pose = null


func _begin_life() -> void:
	health = max_health
	is_alive = true
	_inventory = {}


func _is_jumping() -> bool:
	return _changes.has("teleport") or _changes.has("respawn")


func _on_hitbox_leaving() -> void:
	_hitboxes = []
	_settings.erase("shapes")
	_pose = null
	_needs_hitboxes = true


# A world that is made anew also gets the health and ammunition that the events have told of.
func _introduce(with_state: bool) -> void:
	_needs_hitboxes = true
	_changes.merge(_settings.merged({"name": str(_subject().name).left(64), "weapons": weapons}))
	_needs_place = true
	_needs_state = with_state


# This runs for every hitbox in every frame, and a getter's call is much quicker than its property.
func _take_pose() -> void:
	if _needs_hitboxes:
		_needs_hitboxes = false
		refresh_hitboxes()
	var pose := [id, not driven, get_global_transform(), null]
	if eye:
		pose[Tick.EYE] = eye.get_global_transform()
	for hitbox: CollisionShape3D in _hitboxes:
		pose.append(hitbox.get_global_transform())
	_pose = pose


# One who has jumped or shot in this frame is sent as he is now, and not as it began.
func _add_to(poses: Array, lanes: Array[Dictionary], tick: Tick) -> void:
	if _pose == null or (_changes and _is_jumping()):
		_take_pose()
	elif _has_acted and eye:
		_pose[Tick.EYE] = eye.get_global_transform()
	_has_acted = false
	if _changes:
		_add_changes_to(tick)
	poses.append(_pose)
	_pose = null
	if _lane_query and is_alive:
		lanes.append(_lane_query)


func _add_changes_to(tick: Tick) -> void:
	if _needs_place or _is_jumping():
		_pose[Tick.IS_PLACED] = true
	if _needs_state:
		health = health  # From now on it no longer follows `max_health`.
		_changes.merge({"health": health, "inventory": _inventory.duplicate()})
	if _changes.has("respawn"):
		tick.respawned.append(id)
	tick.changes[id] = _changes
	_changes = {}
	_needs_place = false
	_needs_state = false


# Takes in an event about itself. False for the death that a new world reports of one already dead.
func _note(event: Dictionary) -> bool:
	match event["type"]:
		"shot":
			_inventory[event["weapon"]] = {"ammo": event["ammo"]}
		"hit", "heal", "damage":
			health = event["health"]
		"weapon_state":
			if event["state"] == "equipping":
				_settings["held"] = event["weapon"]
			elif event["state"] == "reloading":
				_inventory.erase(event["weapon"])
		"death":
			var was_alive := is_alive
			is_alive = false
			health = 0
			return was_alive
	return true


func _announce(event: Dictionary) -> void:
	match event["type"]:
		"shot":
			shot_fired.emit(event)
		"hit":
			was_hit.emit(event)
		"death":
			died.emit(event)
		"prediction":
			prediction_answered.emit(event)
		"shot_held":
			_announce_blocked(event["lane_result"])


func _announce_blocked(result: Dictionary) -> void:
	lane_blocked.emit(world.actor(result.get("blocker", 0)), result.get("sidestep", Vector3.ZERO),
			result.get("seconds_until_fire", -1.0))


func _on_lane(query: Dictionary, result: Dictionary) -> void:
	if not is_same(query, _lane_query) and (
			_lane_query.is_empty() or query.get("target") != _lane_query.get("target")):
		return
	var is_first := lane.is_empty()
	lane = result
	var obstruction: int = -1 if result["can_fire"] else result.get("blocker", 0)
	if obstruction == _obstruction and not is_first:
		return
	_obstruction = obstruction
	if obstruction < 0:
		lane_cleared.emit()
	elif result.has("verdict"):
		_announce_blocked(result)


func _on_driven(pose: Dictionary) -> void:
	if driven and not _is_jumping():
		_subject().global_position += pose["position"] - global_position
