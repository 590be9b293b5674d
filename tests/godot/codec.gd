extends "suite.gd"
## The packed codec against the golden frames.

const Client := preload("res://addons/downrange/downrange_client.gd")


func run() -> void:
	var count := 0
	for file: String in DirAccess.get_files_at("res://golden"):
		if file.ends_with(".json"):
			_check_golden("res://golden/" + file.get_basename())
			count += 1
	check(count >= 14, "the golden frames were found")
	_check_faults()


func _check_golden(stem: String) -> void:
	var text := FileAccess.get_file_as_string(stem + ".json")
	var golden: Dictionary = JSON.parse_string(text)
	var hex := FileAccess.get_file_as_string(stem + ".hex")
	var frame := RegEx.create_from_string(r"\s").sub(hex, "", true).hex_decode()
	var operation: Dictionary = Client.Schema.operations[golden["method"]]
	if not golden.has("params"):
		_check_reply(stem, frame, "problem" if golden.has("error") else operation["reply"],
				golden.get("error", golden.get("result")))
	elif not golden.has("newer"):
		same(Client.Validator.fault(operation["request"], golden["params"]), "", stem)
		var written := Client.PackedWriter.new().frame(operation, golden["params"],
				golden.get("world", ""), golden.get("key", ""), golden.get("token", ""))
		same(written.hex_encode(), frame.hex_encode(), stem)


func _check_reply(stem: String, frame: PackedByteArray, message: String, wanted: Dictionary) -> void:
	var got: Variant = Client.PackedReader.new().read(frame, message)
	same(_as_text(got), _as_text(Client.JsonCodec.typed(message, wanted)), stem)
	for size: int in range(Client.Schema.HEADER_SIZE, frame.size() if "newer" not in stem else 0, 7):
		var cut := frame.slice(0, size)
		cut.encode_u32(8, size)
		check(size == frame.size() - 1 or Client.PackedReader.new().read(cut, message) == null,
				"%s cut at %d is refused" % [stem, size])


# With sorted keys. The JSON's numbers for unknown enum values were read as floats.
func _as_text(value: Variant) -> String:
	return JSON.stringify(value).replace(":1000.0", ":1000")


func _check_faults() -> void:
	var faults: Dictionary = {
		"/actors/0/postion: actor has no such field": {"actors": [{"id": 1, "postion": Vector3.ONE}]},
		"/actors/0/id: it is required": {"actors": [{}]},
		"/actors/0/aim: expected a Vector3": {"actors": [{"id": 1, "aim": Vector2.ONE}]},
		"/actors/0/bones: expected an Array": {"actors": [{"id": 1, "bones": PackedFloat32Array([1])}]},
		"/after: expected a whole number": {"after": 1.5},
		'/commands/0/arc: "up" is not one of low, high': {"commands": [{"arc": "up"}]},
		"": {"time": 1, "after": null, &"actors": [{&"id": 1, &"body": &"human"}]},
	}
	for fault: String in faults:
		same(Client.Validator.fault("tick", faults[fault]), fault, "the fault")
