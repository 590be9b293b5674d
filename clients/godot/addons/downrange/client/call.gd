extends RefCounted
## One request on its way. Once it is submitted, the client's thread owns it until it is done.

## Emitted once, on the main thread. A failure is [code]{"error": problem}[/code].
signal done(reply: Dictionary)

const FOREVER := 1 << 62

var operation: String
var params: Dictionary
var file: PackedByteArray
var world: String
## If it is set, the client's thread calls it with this call, to fill in what is slow to make.
var prepare: Callable
var key: String
var deadline_msec := 0  ## When to give up; 0 leaves it to the client.
var reply: Dictionary


func _init(operation_name: String, fields: Dictionary = {}, upload := PackedByteArray()) -> void:
	operation = operation_name
	params = fields
	file = upload


## A problem that did not come from the daemon, and so has the status 0.
static func failure(code: String, detail: String) -> Dictionary:
	return {"error": {"status": 0, "code": code, "title": code.capitalize(), "detail": detail}}


func finish() -> void:
	prepare = Callable()
	done.emit(reply)
