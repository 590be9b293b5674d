class_name DownrangeClient
extends "generated/daemon_methods.gd"
## Calls the daemon from a thread of its own, one call at a time and in order.
##
## Every change carries an idempotency key, and is sent again until it is answered or
## [member patience] runs out. A [DownrangeWorld] has a client; make one yourself only to call the
## daemon without a world, and [method close] it when you are done.

## The daemon stopped answering, or answers again. Calls wait meanwhile.
signal reachability_changed(is_reachable: bool)

const Call := preload("client/call.gd")
const Connection := preload("client/connection.gd")
const JsonCodec := preload("client/json_codec.gd")
const PackedReader := preload("client/packed_reader.gd")
const PackedWriter := preload("client/packed_writer.gd")
const Schema := preload("generated/schema.gd")
const Validator := preload("client/validator.gd")

const MAX_QUEUED_CALLS := 4096
const FIRST_PAUSE_MSEC := 10
const LONGEST_PAUSE_MSEC := 250
const LONGEST_RETRY_AFTER_MSEC := 5000
const ATTEMPT_MSEC := 5000
const FILE_ATTEMPT_MSEC := 120_000
const CLOSING_MSEC := 500

## Seconds for which a call is tried before it fails with the code [code]no_answer[/code].
var patience := 10.0

var _url: String
var _token: String
var _key_prefix := Crypto.new().generate_random_bytes(12).hex_encode()
var _key_count := 0
var _thread := Thread.new()
var _wake := Semaphore.new()

var _lock := Mutex.new()  # Guards the next two.
var _queue: Array[Call] = []
var _stop_msec := Call.FOREVER

var _connection := Connection.new()  # The thread owns these two.
var _is_reachable := true


## [param tls] is for an https:// daemon whose authority the system does not know.
func _init(url := "http://127.0.0.1:7420", token := "", tls: TLSOptions = null) -> void:
	_url = url
	_token = token.strip_edges()
	if _connection.configure(url, tls, _should_stop):
		_thread.start(_serve)


## Queues a call, and returns its [code]done[/code] signal.
func submit(request: Call) -> Signal:
	if Schema.operations[request.operation].has("changes"):
		_key_count += 1
		request.key = "%s-%d" % [_key_prefix, _key_count]
	if request.deadline_msec == 0:
		request.deadline_msec = Time.get_ticks_msec() + int(patience * 1000)
	_lock.lock()
	if _stop_msec != Call.FOREVER:
		_finish(request, Call.failure("closed", "the client has been closed"))
	elif not _thread.is_started():
		_finish(request, Call.failure("invalid", '"%s" is no http:// or https:// URL' % _url))
	elif _queue.size() >= MAX_QUEUED_CALLS:
		_finish(request, Call.failure("busy", "%d calls are waiting already" % _queue.size()))
	else:
		_queue.append(request)
		_wake.post()
	_lock.unlock()
	return request.done


## Gives the calls that are waiting half a second, fails the rest, and ends the thread.
func close() -> void:
	_lock.lock()
	_stop_msec = Time.get_ticks_msec() + CLOSING_MSEC
	_lock.unlock()
	_wake.post()
	if _thread.is_started():
		_thread.wait_to_finish()


func _invoke(operation: String, params: Dictionary, file: PackedByteArray) -> Signal:
	return submit(Call.new(operation, params.duplicate(true), file))


# The lambda keeps the call alive until the main thread has run it.
static func _finish(request: Call, reply: Dictionary) -> void:
	request.reply = reply
	(func() -> void: request.finish()).call_deferred()


func _should_stop() -> bool:
	_lock.lock()
	var stop_msec := _stop_msec
	_lock.unlock()
	return Time.get_ticks_msec() >= stop_msec


func _serve() -> void:
	while true:
		_wake.wait()
		_lock.lock()
		var request: Call = _queue.pop_front()
		var is_closing := _stop_msec != Call.FOREVER
		_lock.unlock()
		if request:
			_finish(request, _perform(request))
		elif is_closing:
			return


func _perform(request: Call) -> Dictionary:
	var operation: Dictionary = Schema.operations[request.operation]
	if _should_stop():
		return Call.failure("closed", "the client has been closed")
	if request.prepare.is_valid():
		request.prepare.call(request)
	elif operation.has("packed"):
		var fault := Validator.fault(operation["request"], request.params)
		if fault:
			return Call.failure("invalid", fault)
	var target := _target(operation, request)
	var headers := _headers(operation, request)
	var content := _content(operation, request)
	request.params = {}  # Freeing a large tick is work for this thread too.
	var moves_file := operation.has("upload") or not operation.has("reply")
	var pause_msec := 0  # The daemon may only have dropped an idle connection.
	while true:
		_connection.exchange(operation["verb"], target, headers, content,
				FILE_ATTEMPT_MSEC if moves_file else ATTEMPT_MSEC)
		if _connection.is_untrusted:
			return Call.failure("tls", "the TLS handshake with %s failed; " % _url
					+ "is its authority in tls_options, and its name in its certificate?")
		var reply := _decode(operation)
		var is_final := not _may_pass(reply)
		if is_final or pause_msec > 0:
			_set_reachable(is_final)
		var asked_msec := mini(1000 * _connection.retry_after_seconds, LONGEST_RETRY_AFTER_MSEC)
		if is_final or not _pause(maxi(pause_msec, asked_msec), request):
			return reply
		pause_msec = clampi(2 * pause_msec, FIRST_PAUSE_MSEC, LONGEST_PAUSE_MSEC)
	return {}


static func _is_in_query(operation: Dictionary) -> bool:
	return operation.has("upload") or operation["verb"] in ["GET", "DELETE"]


static func _target(operation: Dictionary, request: Call) -> String:
	var path: String = operation["path"].replace("{world}", request.world.uri_encode())
	var query := PackedStringArray()
	for key: Variant in request.params if _is_in_query(operation) else {}:
		var value: Variant = request.params[key]
		if path.contains("{%s}" % key):
			path = path.replace("{%s}" % key, str(value).uri_encode())
		elif value != null:
			query.append("%s=%s" % [str(key).uri_encode(), str(value).uri_encode()])
	return path + "?" + "&".join(query) if query else path


func _headers(operation: Dictionary, request: Call) -> PackedStringArray:
	var type: String = Schema.MEDIA_TYPE if operation.has("packed") else "application/json"
	var headers := PackedStringArray(["Content-Type: " + operation.get("upload", type)])
	if request.key:
		headers.append("Idempotency-Key: " + request.key)
	if _token:
		headers.append("Authorization: Bearer " + _token)
	return headers


static func _content(operation: Dictionary, request: Call) -> PackedByteArray:
	if _is_in_query(operation):
		return request.file
	if operation.has("packed"):
		return PackedWriter.new().frame(operation, request.params)
	return JsonCodec.write(request.params)


func _decode(operation: Dictionary) -> Dictionary:
	var status := _connection.status
	var body := _connection.body
	if status == 0:
		return Call.failure("no_answer", "no daemon answers at " + _url)
	if status < 300 and not operation.has("reply"):
		return {"file": body}
	var message: String = operation["reply"] if status < 300 else "problem"
	var reply: Variant = (PackedReader.new().read(body, message) if PackedReader.is_frame(body)
			else JsonCodec.read(body, message))
	if reply == null or (status >= 300 and not reply.has("code")):
		return Call.failure("no_answer" if status in [502, 503, 504] else "malformed",
				"%s answered with the status %d, but not as the daemon does" % [_url, status])
	return reply if status < 300 else {"error": reply}


# Whether the same request might succeed later.
static func _may_pass(reply: Dictionary) -> bool:
	var problem: Dictionary = reply.get("error", {})
	return problem.get("code") in ["no_answer", "busy"] or problem.get("status") in [502, 503, 504]


func _set_reachable(is_reachable: bool) -> void:
	if is_reachable != _is_reachable:
		_is_reachable = is_reachable
		emit_signal.call_deferred(&"reachability_changed", is_reachable)


# Returns whether to try again. Calls that wait behind this one give up on time too.
func _pause(msec: int, request: Call) -> bool:
	var until := Time.get_ticks_msec() + msec
	while Time.get_ticks_msec() < mini(until, request.deadline_msec) and not _should_stop():
		OS.delay_msec(FIRST_PAUSE_MSEC)
	var now := Time.get_ticks_msec()
	var waiting: Array[Call] = []
	_lock.lock()
	for each: Call in _queue:
		if each.deadline_msec > now:
			waiting.append(each)
		else:
			_finish(each, Call.failure("no_answer", "no daemon answers at " + _url))
	_queue = waiting
	_lock.unlock()
	return now < request.deadline_msec and not _should_stop()
