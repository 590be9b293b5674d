extends RefCounted
## Checks the shape of a request: its fields' names and types. Bounds are the daemon's to check.

const Schema := preload("../generated/schema.gd")

const WANTED: Dictionary = {
	Schema.BOOL: "true or false", Schema.INT: "a whole number", Schema.REAL: "a number",
	Schema.NAME: "a String", Schema.TEXT: "a String", Schema.VEC3: "a Vector3",
	Schema.QUAT: "a Quaternion", Schema.ANGLES: "a Vector2", Schema.FLAGS: "an Array of names",
	Schema.LIST: "an Array", Schema.MAP: "a Dictionary", Schema.MESSAGE: "a Dictionary",
}


## Returns what is wrong with [param value] as the named message, or "".
static func fault(message_name: String, value: Dictionary) -> String:
	var message: Dictionary = Schema.messages[message_name]
	var fields: Dictionary = message["fields"]
	for key: Variant in value:
		var found := ""
		if fields.has(key):
			found = "" if value[key] == null else _fault_in(fields[key], value[key])
		elif str(key) == "unset" and message.has("unset"):
			found = _fault_in_names(fields.keys(), value[key])
		else:
			found = ": %s has no such field" % message_name
		if found:
			return "/%s%s" % [key, found]
	for key: String in message.get("required", []):
		if value.get(key) == null:
			return "/%s: it is required" % key
	return ""


static func _fault_in(type: Array, value: Variant) -> String:
	var kind: int = type[Schema.KIND]
	var detail: Variant = type[Schema.DETAIL]
	var given := typeof(value)
	var fits := false
	match kind:
		Schema.INT:
			fits = given == TYPE_INT or (given == TYPE_FLOAT and value == floorf(value))
		Schema.REAL:
			fits = given == TYPE_INT or given == TYPE_FLOAT or given == TYPE_BOOL
		Schema.VEC3:
			fits = given == TYPE_VECTOR3 or _is_numbers(value, 3)
		Schema.ENUM:
			return _fault_in_names(Schema.enums[detail], [value])
		Schema.BOOL:
			fits = given == TYPE_BOOL
		Schema.NAME, Schema.TEXT:
			fits = given == TYPE_STRING or given == TYPE_STRING_NAME
		Schema.QUAT:
			fits = given == TYPE_QUATERNION or _is_numbers(value, 4)
		Schema.ANGLES:
			fits = given == TYPE_VECTOR2 or _is_numbers(value, 2)
		Schema.JSON_VALUE:
			fits = true
		Schema.FLAGS:
			return _fault_in_names(Schema.enums[detail], value)
		Schema.MESSAGE when given == TYPE_DICTIONARY:
			return fault(detail, value)
		Schema.MAP when given == TYPE_DICTIONARY:
			return _fault_in_items(detail, value, value.keys())
		Schema.LIST when given == TYPE_PACKED_FLOAT32_ARRAY and _flat_size(detail) > 0:
			fits = value.size() % _flat_size(detail) == 0
		Schema.LIST when given >= TYPE_ARRAY:
			return _fault_in_items(detail, value, range(value.size()))
	return "" if fits else ": expected %s" % WANTED[kind]


static func _fault_in_items(type: Array, items: Variant, keys: Array) -> String:
	for key: Variant in keys:
		var found := _fault_in(type, items[key])
		if found:
			return "/%s%s" % [key, found]
	return ""


static func _fault_in_names(known: Array, names: Variant) -> String:
	if typeof(names) < TYPE_ARRAY:
		return ": expected an Array of names"
	for each: Variant in names:
		if not known.has(str(each)):
			return ': "%s" is not one of %s' % [each, ", ".join(known)]
	return ""


static func _is_numbers(value: Variant, count: int) -> bool:
	if typeof(value) < TYPE_ARRAY or value.size() != count:
		return false
	for each: Variant in value:
		if not (each is float or each is int):
			return false
	return true


## The floats in one item, if the type is a flat message; else 0.
static func _flat_size(type: Array) -> int:
	if type[Schema.KIND] != Schema.MESSAGE:
		return 0
	return Schema.messages[type[Schema.DETAIL]].get("flat", []).size()
