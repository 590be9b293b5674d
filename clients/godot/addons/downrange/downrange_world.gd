class_name DownrangeWorld
extends "generated/world_methods.gd"
## A match on a Downrange daemon. Put one in the scene that your server runs.
##
## It uploads the scene's static collision, and sends a tick in each physics frame for every
## [DownrangeActor] and [DownrangeObstacle]. A shot or a query made in
## [method Node._physics_process] meets what a ray of Godot's would meet there. Events and replies
## are dictionaries with the fields of the daemon's reference.

## The world is ready. Emitted again if the daemon lost it and it was made anew, or if it was
## replaced.
signal opened
## Every event, of whatever type, before its own signal.
signal event_received(event: Dictionary)
signal shot_fired(event: Dictionary)
signal actor_hit(event: Dictionary)
signal actor_died(event: Dictionary)
signal impacted(event: Dictionary)
signal exploded(event: Dictionary)
signal bullet_spawned(event: Dictionary)
signal bullet_ended(event: Dictionary)
signal prediction_answered(event: Dictionary)
## A command was not carried out. [param result] has the [code]reason[/code].
signal command_refused(command: Dictionary, result: Dictionary)
## The daemon no longer had this many events, after a long gap.
signal events_missed(count: int)
## The daemon stopped answering, or answers again. Commands wait meanwhile.
signal reachability_changed(is_reachable: bool)
## The daemon refused something that the add-on sent. It is also logged as an error.
signal failed(problem: Dictionary)

const Call := preload("client/call.gd")
const LaneDrawer := preload("scene/lane_drawer.gd")
const SceneCollision := preload("scene/scene_collision.gd")
const Session := preload("client/session.gd")
const Tick := preload("client/tick.gd")
const Validator := preload("client/validator.gd")

const GROUP := &"downrange_worlds"
const SIGNAL_BY_EVENT: Dictionary = {
	"shot": &"shot_fired", "hit": &"actor_hit", "death": &"actor_died", "impact": &"impacted",
	"explosion": &"exploded", "bullet_spawn": &"bullet_spawned", "bullet_end": &"bullet_ended",
	"prediction": &"prediction_answered",
}
## Long enough for a pause at a breakpoint. A world that has gone is made again.
const IDLE_TIMEOUT := 600
const MAX_REMEMBERED_FAULTS := 256

## The daemon's HTTP address. The environment's DOWNRANGE_URL replaces it.
@export var url := "http://127.0.0.1:7420"
## Weapons, bullets, bodies and materials of your own, on top of the standard ones.
@export var arsenal: JSON
## More fields of [code]world.create[/code], such as name, rules, lane, seed or record.
@export var options: Dictionary = {}
## Draws the lanes that actors watch.
@export var draw_lanes := false

@export_group("Level")
## Its static bodies, CSG shapes and grid maps are the level. By default, this node's parent.
@export var level_root: Node
## Only bodies on these layers stop bullets.
@export_flags_3d_physics var collision_mask := 0xFFFFFFFF
## The name of a level that the daemon has already, to use instead.
@export var stored_level := ""

@export_group("Recovery")
## After a gap of more seconds than this, the clock jumps and the shots that waited are refused.
@export_range(0.1, 60) var max_gap := 10.0

## By default the environment's DOWNRANGE_TOKEN. It is not exported, so that no scene file holds it.
var token := OS.get_environment("DOWNRANGE_TOKEN")
## For an https:// daemon whose authority the system does not know.
var tls_options: TLSOptions
## For the operations that name no world.
var client: DownrangeClient
## The clock, in seconds: the sum of the physics steps so far.
var time := 0.0
## The world's id on the daemon, or "" until it is open.
var id: String:
	get:
		return _session.id if _session else ""

var _session: Session
var _actors: Dictionary[int, DownrangeActor] = {}
var _obstacles: Dictionary[int, DownrangeObstacle] = {}
var _removed_actors: Array[int] = []
var _removed_obstacles: Array[int] = []
var _next_id := 1 << 32  # Clear of those that a game chooses, such as peer ids.
var _is_in_frame := false  # Poses have been read, and the tick has yet to leave.
var _tick: Tick  # Of this physics frame, unless too many are unanswered.
var _drawer: LaneDrawer
var _logged := PackedStringArray()


func _enter_tree() -> void:
	add_to_group(GROUP)
	process_physics_priority = 1 << 30  # The tick goes after every other node's commands.
	var address := OS.get_environment("DOWNRANGE_URL")
	client = DownrangeClient.new(address if address else url, token, tls_options)
	client.reachability_changed.connect(_on_reachability_changed)
	_session = Session.new(client)
	_session.max_gap = max_gap
	_session.describe_world = _describe
	_session.opened.connect(_on_opened)
	_session.ticked.connect(_on_ticked)
	_session.dropped.connect(_on_dropped)
	_session.events_missed.connect(events_missed.emit)
	_session.failed.connect(_report)
	get_tree().physics_frame.connect(_take_poses)
	# CSG shapes are built at the end of their first frame.
	get_tree().process_frame.connect(_session.open, CONNECT_ONE_SHOT | CONNECT_DEFERRED)


func _exit_tree() -> void:
	get_tree().physics_frame.disconnect(_take_poses)
	_session.close()
	client.close()


func _physics_process(_delta: float) -> void:
	if _tick and _session.can_tick():
		_send(_tick)
	_tick = null
	_is_in_frame = false
	_session.release_calls()
	if draw_lanes and _drawer == null:
		_drawer = LaneDrawer.new()
		add_child(_drawer)
	if _drawer:
		_drawer.draw(_actors.values() if draw_lanes else [])


## The actor with this id, or null.
func actor(actor_id: int) -> DownrangeActor:
	return _actors.get(actor_id)


## The obstacle with this id, or null.
func obstacle(obstacle_id: int) -> DownrangeObstacle:
	return _obstacles.get(obstacle_id)


## Runs any command in this frame's tick, such as
## [code]{"do": "spawn", "bullet": "launcher_rocket"}[/code].
func command(fields: Dictionary) -> void:
	var fault := Validator.fault("command", fields) if fields.has("do") else "/do: it is required"
	if fault:
		_report(Call.failure("invalid", "in a command, " + fault)["error"])
		return
	# Between frames the scene is already as the next one will find it.
	var at := time if _is_in_frame else time + get_physics_process_delta_time()
	_session.add_command(fields.duplicate(true).merged({"at": at}))


## The world that a node belongs to if it names none: the one nearest to it in the tree.
static func nearest(node: Node) -> DownrangeWorld:
	var worlds := node.get_tree().get_nodes_in_group(GROUP)
	while node:
		for world: DownrangeWorld in worlds:
			if node.is_ancestor_of(world):
				return world
		node = node.get_parent()
	return null


func _invoke(operation: String, params: Dictionary, file: PackedByteArray) -> Signal:
	var done := _session.add_call(Call.new(operation, params.duplicate(true), file))
	if not _is_in_frame:
		_session.release_calls()
	return done


# Gives the node an id if it has none. False if its own is taken.
func _join(node: Node) -> bool:
	var table: Dictionary = _actors if node is DownrangeActor else _obstacles
	if node.id == 0:
		node.id = _next_id
		_next_id += 1
	if table.has(node.id):
		_report(Call.failure("exists", "%s has the id %d, as %s does"
				% [node.get_path(), node.id, table[node.id].get_path()])["error"])
		return false
	table[node.id] = node
	if node is DownrangeActor:
		node._introduce(true)
	else:
		node.refresh()
	return true


func _leave(node: Node) -> void:
	if node is DownrangeActor:
		_actors.erase(node.id)
		_removed_actors.append(node.id)
		_session.forget_actor(node.id)
	else:
		_obstacles.erase(node.id)
		_removed_obstacles.append(node.id)


func _describe() -> Dictionary:
	var fields := options.merged({"idle_timeout": IDLE_TIMEOUT})
	fields["frame"] = "godot"
	if arsenal:
		fields["arsenal"] = arsenal.data
	if stored_level:
		fields["level"] = stored_level
	else:
		var root := level_root if level_root else get_parent()
		fields["solids"] = SceneCollision.of_level(root, collision_mask)
	return fields


# Bone attachments and animatable bodies lag behind a move until the next physics frame begins. That
# is the one moment at which every node is where the physics server has it.
func _take_poses() -> void:
	if not can_process():
		return
	time += get_physics_process_delta_time()
	_is_in_frame = true
	if not _session.can_tick():
		return
	_tick = Tick.new()
	for each: DownrangeActor in _actors.values():
		each._take_pose()
	for each: DownrangeObstacle in _obstacles.values():
		each._take_pose()


func _send(tick: Tick) -> void:
	var obstacles: Array[Dictionary] = []
	var meshes := PackedStringArray()
	var poses := tick.poses
	var queries := tick.lanes
	for each: DownrangeActor in _actors.values():
		each._add_to(poses, queries, tick)
	for each: DownrangeObstacle in _obstacles.values():
		var entry := each._take_entry()
		if entry.has("solids"):
			entry["mesh"] = Session.fresh_level_name()
			meshes.append(entry["mesh"])
			_session.upload(entry["mesh"], entry["solids"]).connect(_report_any)
			entry.erase("solids")
		if entry:
			obstacles.append(entry)
	tick.params = {"obstacles": obstacles, "remove_actors": _removed_actors,
			"remove_obstacles": _removed_obstacles}
	_removed_actors = []
	_removed_obstacles = []
	_session.send(tick, time)
	for mesh: String in meshes:
		_session.forget_level(mesh)


# A world that took the place of ours has the say on the health of the actors that it has.
func _on_opened(present_actors: Array) -> void:
	_tick = null
	var adopted := {}
	for present: Dictionary in present_actors:
		if _actors.has(present["id"]):
			adopted[present["id"]] = true
			_actors[present["id"]].health = present["health"]
			_actors[present["id"]].is_alive = present["alive"]
	for each: DownrangeActor in _actors.values():
		each._introduce(not adopted.has(each.id))
	for each: DownrangeObstacle in _obstacles.values():
		each.refresh()
	opened.emit()


func _on_ticked(tick: Tick, reply: Dictionary) -> void:
	for rejection: Dictionary in reply["rejected"]:
		_report(_explain(rejection, tick))
	for pose: Dictionary in reply.get("poses", []):
		if _actors.has(pose["id"]):
			_actors[pose["id"]]._on_driven(pose)
	var has_respawns := not tick.respawned.is_empty()
	for event: Dictionary in reply["events"]:
		if has_respawns and event["time"] >= reply["time"]:
			_begin_lives(tick)
		_on_event(event)
	_begin_lives(tick)
	for i: int in tick.commands.size():
		if not reply["commands"][i]["accepted"]:
			_refuse(tick.commands[i], reply["commands"][i])
	var queries := tick.lanes
	var verdicts: Array = reply["lanes"]
	for i: int in queries.size():
		var shooter: DownrangeActor = _actors.get(queries[i]["shooter"])
		if shooter:
			shooter._on_lane(queries[i], verdicts[i])


# A respawn takes effect at its tick's end, and undoes any harm that was still on its way.
func _begin_lives(tick: Tick) -> void:
	while tick.respawned:
		var reborn := actor(tick.respawned.pop_back())
		if reborn:
			reborn._begin_life()


# Names the node whose entry was rejected, in place of its index.
func _explain(rejection: Dictionary, tick: Tick) -> Dictionary:
	var steps: PackedStringArray = rejection["pointer"].split("/", false)
	var node: Node = null
	if steps.size() > 1 and steps[0] == "actors":
		node = actor(tick.actor_ids[int(steps[1])])
	elif steps.size() > 1 and steps[0] == "obstacles":
		node = obstacle(tick.params["obstacles"][int(steps[1])]["id"])
	var place := (" ".join([node.get_path(), "/".join(steps.slice(2))]).strip_edges() if node
			else "/".join(steps))
	return Call.failure(str(rejection["reason"]), "%s: %s" % [place, rejection["detail"]])["error"]


func _on_event(event: Dictionary) -> void:
	var subject: DownrangeActor = _actors.get(event.get("victim", event.get("actor", 0)))
	if subject and not subject._note(event):
		return
	event_received.emit(event)
	if SIGNAL_BY_EVENT.has(event["type"]):
		emit_signal(SIGNAL_BY_EVENT[event["type"]], event)
	if is_instance_valid(subject):
		subject._announce(event)


func _on_dropped(commands: Array[Dictionary], reason: String) -> void:
	for each: Dictionary in commands:
		_refuse(each, {"accepted": false, "reason": reason})
		if each.get("prediction") != null:
			_on_event({"type": "prediction", "time": time, "actor": each.get("actor", 0),
					"prediction": each["prediction"], "confirmed": false, "reason": reason})


func _refuse(refused: Dictionary, result: Dictionary) -> void:
	command_refused.emit(refused, result)
	if _actors.has(refused.get("actor", 0)):
		_actors[refused["actor"]].command_refused.emit(refused, result)


func _on_reachability_changed(is_reachable: bool) -> void:
	if not is_reachable:
		push_warning("Downrange: the daemon does not answer; is it running? Trying until it does.")
	reachability_changed.emit(is_reachable)


func _report_any(reply: Dictionary) -> void:
	if reply.has("error") and reply["error"]["code"] != "closed":
		_report(reply["error"])


# A fault that every tick repeats is logged once.
func _report(problem: Dictionary) -> void:
	var text := "Downrange: %s %s" % [problem["detail"], problem.get("pointer", "")]
	if not _logged.has(text):
		_logged = _logged.slice(-MAX_REMEMBERED_FAULTS)
		_logged.append(text)
		push_error(text)
	failed.emit(problem)
