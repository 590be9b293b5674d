extends RefCounted
## JSON with the types that packed calls have. Godot's own would write a Vector3 as text, and read
## an id as a float.

const Schema := preload("../generated/schema.gd")


static func write(params: Dictionary) -> PackedByteArray:
	return JSON.stringify(_plain(params), "", false, true).to_utf8_buffer()


## Returns the named message, or null if [param bytes] are no JSON object.
static func read(bytes: PackedByteArray, message_name: String) -> Variant:
	var parser := JSON.new()
	if parser.parse(bytes.get_string_from_utf8()) != OK or parser.data is not Dictionary:
		return null
	return typed(message_name, parser.data)


## Gives parsed JSON its types, in place.
static func typed(message_name: String, value: Dictionary) -> Dictionary:
	var message: Dictionary = Schema.messages[message_name]
	var fields: Dictionary = message["fields"]
	for key: String in value:
		if fields.has(key) and value[key] != null:
			value[key] = _typed_value(fields[key], value[key])
	for key: String in message.get("inline", []):
		typed(fields[key][Schema.DETAIL], value)
	if message.has("cases") and message["cases"].has(value.get(message["tag"])):
		typed(message["cases"][value[message["tag"]]], value)
	return value


static func _typed_value(type: Array, value: Variant) -> Variant:
	var detail: Variant = type[Schema.DETAIL]
	match type[Schema.KIND]:
		Schema.INT:
			return int(value)
		Schema.VEC3:
			return Vector3(value[0], value[1], value[2])
		Schema.QUAT:
			return Quaternion(value[0], value[1], value[2], value[3])
		Schema.ANGLES:
			return Vector2(value[0], value[1])
		Schema.MESSAGE:
			return typed(detail, value)
		Schema.LIST, Schema.MAP:
			for key: Variant in value.keys() if value is Dictionary else range(value.size()):
				value[key] = _typed_value(detail, value[key])
	return value


static func _plain(value: Variant) -> Variant:
	match typeof(value):
		TYPE_VECTOR2:
			return [value.x, value.y]
		TYPE_VECTOR3:
			return [value.x, value.y, value.z]
		TYPE_QUATERNION:
			return [value.x, value.y, value.z, value.w]
		TYPE_DICTIONARY:
			var members := {}
			for key: Variant in value:
				members[key] = _plain(value[key])
			return members
		TYPE_ARRAY, TYPE_PACKED_VECTOR2_ARRAY, TYPE_PACKED_VECTOR3_ARRAY:
			return Array(value).map(_plain)
	return value
