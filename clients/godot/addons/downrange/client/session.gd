extends RefCounted
## Keeps one world alive on the daemon: its creation, epoch, clock and event numbers, through
## restarts. It knows nothing of nodes. Main thread only.

## The world needs everything that the game has: it is new, or was lost or replaced. Only the
## last kind has actors already.
signal opened(present_actors: Array)
## A tick was answered. Its reply has only the events that no earlier one had.
signal ticked(tick: Tick, reply: Dictionary)
## These commands did not run, and never will.
signal dropped(commands: Array[Dictionary], reason: String)
signal events_missed(count: int)
signal failed(problem: Dictionary)

enum State { OPENING, OPEN, REOPENING, CLOSED }

const Call := preload("call.gd")
const LevelFile := preload("../scene/level_file.gd")
const Schema := preload("../generated/schema.gd")
const Solid := preload("../scene/solid.gd")
const Tick := preload("tick.gd")

## With more, a slow daemon would fall ever further behind. Later frames share a longer tick.
const MAX_TICKS_IN_FLIGHT := 4
const MAX_WAITING := 4096

var state := State.OPENING
var id := ""
var epoch := 0
## Seconds that one tick may play out; a longer gap is jumped.
var max_gap := 10.0
## Returns the fields of [code]world.create[/code], and under "solids" the level to upload.
var describe_world: Callable

var _client: DownrangeClient
var _commands: Array[Dictionary] = []  # Waiting for a tick, with `at` on the game's clock.
var _calls: Array[Call] = []  # Waiting for the world, or for this frame's tick.
var _unanswered: Array[Dictionary] = []  # Of ticks that found their world gone.
var _presses: Dictionary = {}  # By [actor, mode], the latest press or release that was sent.
var _ticks_in_flight := 0
var _sent_time := 0.0
var _answered_time := 0.0
var _clock_offset := 0.0  # The world's clock, less the game's.
var _seq := 0  # Of the latest event seen; -1 if unknown.
var _needs_resync := false
var _is_fresh := false
var _loss := ""
var _problem: Dictionary = Call.failure("closed", "the world has been closed")


func _init(client: DownrangeClient) -> void:
	_client = client


func open() -> void:
	if state == State.CLOSED:
		return
	var fields: Dictionary = describe_world.call()
	var solids: Array[Solid] = []
	solids.assign(fields.get("solids", []))
	fields.erase("solids")
	if solids:
		fields["level"] = fresh_level_name()
		var level: Dictionary = await upload(fields["level"], solids)
		if state == State.CLOSED or level.has("error"):
			_stop(level)
			return
	fields["time"] = _answered_time
	var creation := _insist(Call.new("world_create", fields.duplicate(true)))
	if solids:
		forget_level(fields["level"])
	var reply: Dictionary = await creation
	if state == State.CLOSED or reply.has("error"):
		_stop(reply)
		return
	_take_up(reply, 0)


func close() -> void:
	if id and state == State.OPEN:
		var deletion := Call.new("world_delete", {"if_epoch": epoch})
		deletion.world = id
		_client.submit(deletion)
	state = State.CLOSED
	release_calls()


## Stores shapes as a level, whose name the caller gives up with [method forget_level].
func upload(level_name: String, solids: Array[Solid]) -> Signal:
	var request := Call.new("level_put", {"name": level_name, "frame": "godot"})
	var file := LevelFile.new(solids)
	request.prepare = func(filled: Call) -> void: filled.file = file.write()
	return _insist(request)


## Calls run in order, so this may follow at once on the call that pins the level.
func forget_level(level_name: String) -> void:
	_insist(Call.new("level_delete", {"name": level_name}))


static func fresh_level_name() -> String:
	return "godot-" + Crypto.new().generate_random_bytes(8).hex_encode()


func add_command(command: Dictionary) -> void:
	if state == State.CLOSED or _commands.size() >= MAX_WAITING:
		var refused: Array[Dictionary] = [command]
		var reason := "closed" if state == State.CLOSED else "over_limit"
		emit_signal.call_deferred(&"dropped", refused, reason)
	else:
		_commands.append(command)


## Holds a call on the world until [method release_calls] finds the world open.
func add_call(request: Call) -> Signal:
	request.deadline_msec = Time.get_ticks_msec() + int(_client.patience * 1000)
	_calls.append(request)
	return request.done


func release_calls() -> void:
	var held: Array[Call] = []
	for request: Call in _calls:
		if state == State.OPEN and not _is_fresh:
			request.world = id
			if Schema.operations[request.operation].has("takes_epoch"):
				request.params.merge({"if_epoch": epoch})
			_client.submit(request)
		elif state == State.CLOSED:
			DownrangeClient._finish(request, _problem)
		elif request.deadline_msec < Time.get_ticks_msec() or held.size() >= MAX_WAITING:
			DownrangeClient._finish(request, Call.failure("no_answer", "the world is not open yet"))
		else:
			held.append(request)
	_calls = held


func can_tick() -> bool:
	return state == State.OPEN and _ticks_in_flight < MAX_TICKS_IN_FLIGHT


## Sends the poses of [param time], with the commands that have waited.
func send(tick: Tick, time: float) -> void:
	if _is_fresh:
		_introduce(tick, time)
		return
	if time - _sent_time > max_gap:
		_needs_resync = true
		_drop_older_than(time)
		_press_again(time)
	tick.commands = _commands
	_commands = []
	for command: Dictionary in tick.commands:
		command["at"] += _clock_offset
		if command["do"] in ["press", "release"]:
			_presses[[command.get("actor"), command.get("mode", 0)]] = command
	_submit(tick, time)


# Actors exist only from the end of the tick that brings them. So that waiting commands find them,
# a world's first tick takes no time and has no commands.
func _introduce(tick: Tick, time: float) -> void:
	_is_fresh = false
	var start := time if _commands.is_empty() else maxf(_commands[0]["at"], _sent_time)
	if time - start > max_gap:
		_drop_older_than(time)
		start = time
	_needs_resync = true
	_press_again(minf(start, time))
	_submit(tick, minf(start, time))


# A resync lets go of every trigger. One that a waiting command works is left to that command.
func _press_again(time: float) -> void:
	for command: Dictionary in _commands:
		if command["do"] in ["press", "release"]:
			_presses.erase([command.get("actor"), command.get("mode", 0)])
	for command: Dictionary in _presses.values():
		if command["do"] == "press":
			_commands.push_front(command.merged({"at": time, "prediction": null}, true))
	_presses = {}


func forget_actor(actor_id: int) -> void:
	for key: Array in _presses.keys():
		if key[0] == actor_id:
			_presses.erase(key)


func _drop_older_than(time: float) -> void:
	var stale: Array[Dictionary] = []
	var kept: Array[Dictionary] = []
	for command: Dictionary in _commands:
		var is_stale: bool = command["at"] < time and command["do"] in ["fire", "spawn"]
		(stale if is_stale else kept).append(command)
	_commands = kept
	if stale:
		emit_signal.call_deferred(&"dropped", stale, "resync")


func _submit(tick: Tick, time: float) -> void:
	tick.params.merge({"time": time + _clock_offset, "if_epoch": epoch, "resync": _needs_resync})
	if _seq >= 0:
		tick.params["after"] = _seq
	_needs_resync = false
	_sent_time = time
	_ticks_in_flight += 1
	var request := Call.new("tick")
	request.world = id
	request.prepare = tick.fill
	_insist(request).connect(_on_tick_done.bind(tick))


# A change that is given up may or may not have run, so these never are.
func _insist(request: Call) -> Signal:
	request.deadline_msec = Call.FOREVER
	return _client.submit(request)


func _on_tick_done(reply: Dictionary, tick: Tick) -> void:
	_ticks_in_flight -= 1
	if state == State.CLOSED:
		return
	var code: String = reply.get("error", {}).get("code", "")
	if code in ["not_found", "replaced"]:
		state = State.REOPENING
		_loss = code
		for command: Dictionary in tick.commands:
			_unanswered.append(command.merged({"at": command["at"] - _clock_offset}, true))
	elif code.is_empty():
		_answered_time = reply["time"] - _clock_offset
		_keep_news(reply, tick.params.get("after", -1))
		ticked.emit(tick, reply)
	elif code != "answer_expired":  # That tick ran, and the next brings its events.
		failed.emit(reply["error"])
		dropped.emit(tick.commands, code)
	if state == State.REOPENING and _ticks_in_flight == 0:
		_reopen()


# Ticks overlap, so one may repeat the events of those before it.
func _keep_news(reply: Dictionary, after: int) -> void:
	var missed: int = after + reply.get("missed", 0) - _seq
	if after >= 0 and missed > 0:
		events_missed.emit(missed)
	var events: Array = reply["events"]
	var seen := 0
	while seen < events.size() and events[seen]["seq"] <= _seq:
		seen += 1
	reply["events"] = events.slice(seen)
	_seq = reply["seq"]


func _reopen() -> void:
	state = State.OPENING
	_commands = _unanswered + _commands
	_unanswered = []
	if _loss == "not_found":
		open()
		return
	var request := Call.new("world_get")
	request.world = id
	var reply: Dictionary = await _insist(request)
	if state == State.CLOSED or reply.has("error"):
		_stop(reply)
		return
	_take_up(reply, -1)


func _take_up(world: Dictionary, seq: int) -> void:
	id = world["id"]
	epoch = world["epoch"]
	_seq = seq
	_sent_time = _answered_time
	_clock_offset = maxf(world["time"] - _answered_time, 0)
	_is_fresh = true
	state = State.OPEN
	opened.emit(world.get("actors", []))


func _stop(reply: Dictionary) -> void:
	if state == State.CLOSED:
		return
	_problem = reply
	close()
	failed.emit(reply["error"])
	dropped.emit(_commands, reply["error"]["code"])
	_commands = []
