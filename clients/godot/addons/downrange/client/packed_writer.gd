extends RefCounted
## Writes a request as a packed frame. The request must have passed validator.gd.

const Schema := preload("../generated/schema.gd")

const SECTION_HEAD := 8
const MASK_SIZE := 8
const LINK_SIZE := 4

var _bytes := PackedByteArray()


## The last three may be empty. Over HTTP the path and the headers carry them.
func frame(operation: Dictionary, params: Dictionary, world := "", key := "",
		token := "") -> PackedByteArray:
	_bytes = Schema.MAGIC.to_ascii_buffer()
	_bytes.resize(Schema.HEADER_SIZE)
	_bytes.encode_u16(4, Schema.VERSION)
	_bytes.encode_u16(6, operation["packed"])
	_bytes.encode_u16(14, Schema.HEADER_SIZE)
	_bytes.encode_u32(20, _text(world) if world else 0)
	_bytes.encode_u32(24, _text(key) if key else 0)
	_bytes.encode_u32(28, _text(token) if token else 0)
	_bytes.encode_u32(16, _records(Schema.messages[operation["request"]], [params]))
	_bytes.encode_u32(8, _bytes.size())
	return _bytes


# This and the next four append, and return the link to what they wrote.
func _text(text: String) -> int:
	var link := _bytes.size()
	var encoded := text.to_utf8_buffer()
	_bytes.resize(link + LINK_SIZE)
	_bytes.encode_u32(link, encoded.size())
	_bytes.append_array(encoded)
	_bytes.append(0)
	return link


func _section(count: int, size: int) -> int:
	var link := _bytes.size()
	_bytes.resize(link + SECTION_HEAD + count * size)
	_bytes.encode_u32(link, count)
	_bytes.encode_u32(link + 4, size)
	return link


func _records(message: Dictionary, items: Variant) -> int:
	if message.has("flat"):
		return _flat_records(message, items)
	var fields: Dictionary = message["fields"]
	var skipped: Array = message.get("read_only", [])
	var size := MASK_SIZE
	for item: Dictionary in items:
		for key: Variant in item:
			var field: Variant = fields.get(key)
			if field == null:
				size = maxi(size, message["unset"] + MASK_SIZE if item[key] else 0)
			elif field[Schema.END] > size and item[key] != null and not skipped.has(key):
				size = field[Schema.END]
	var link := _section(items.size(), size)
	var at := link + SECTION_HEAD
	for item: Dictionary in items:
		_record(message, skipped, item, at)
		at += size
	return link


func _flat_records(message: Dictionary, items: Variant) -> int:
	var defaults := PackedFloat32Array(message["flat"])
	var floats: PackedFloat32Array = (items if items is PackedFloat32Array
			else _flatten(message, items))
	@warning_ignore("integer_division")
	var count := floats.size() / defaults.size()
	var link := _section(0, 4 * defaults.size())
	_bytes.encode_u32(link, count)
	_bytes.append_array(floats.to_byte_array())
	return link


func _list(type: Array, items: Variant, keys: Array = []) -> int:
	var key_size := LINK_SIZE if items is Dictionary else 0
	var size := key_size + Schema.slot_sizes[type[Schema.KIND]]
	var link := _section(items.size(), size)
	for i: int in items.size():
		var at := link + SECTION_HEAD + i * size
		if key_size > 0:
			_bytes.encode_u32(at, _text(str(keys[i])))
		_value(type, items[keys[i]] if key_size > 0 else items[i], at + key_size)
	return link


func _flatten(message: Dictionary, items: Array) -> PackedFloat32Array:
	var floats := PackedFloat32Array()
	for item: Dictionary in items:
		var record := PackedFloat32Array(message["flat"])
		for key: Variant in item:
			var field: Array = message["fields"][key]
			var first: int = field[Schema.START] / 4
			for i: int in 0 if item[key] == null else field[Schema.END] / 4 - first:
				record[first + i] = item[key] if field[Schema.KIND] == Schema.REAL else item[key][i]
		floats.append_array(record)
	return floats


# What a record links to follows in the order of its fields' bits.
func _record(message: Dictionary, skipped: Array, item: Dictionary, at: int) -> void:
	var fields: Dictionary = message["fields"]
	var present := 0
	var linked: Array[Array] = []
	for key: Variant in item:
		var value: Variant = item[key]
		var field: Variant = fields.get(key)
		if value == null or skipped.has(key):
			continue
		if field == null:
			_unset(message, value, at)
			continue
		present |= 1 << field[Schema.BIT]
		if field[Schema.END] - field[Schema.START] == LINK_SIZE:
			linked.append([field[Schema.BIT], field, value])
		else:
			_value(field, value, at + field[Schema.START])
	_bytes.encode_u64(at, present)
	linked.sort()
	for each: Array in linked:
		_value(each[1], each[2], at + each[1][Schema.START])


func _unset(message: Dictionary, names: Variant, at: int) -> void:
	var mask := 0
	for each: String in names:
		mask |= 1 << message["fields"][each][Schema.BIT]
	if mask != 0:
		_bytes.encode_u64(at + message["unset"], mask)


func _value(type: Array, value: Variant, at: int) -> void:
	var kind: int = type[Schema.KIND]
	var detail: Variant = type[Schema.DETAIL]
	match kind:
		Schema.VEC3, Schema.QUAT, Schema.ANGLES:
			for i: int in Schema.slot_sizes[kind] >> 3:
				_bytes.encode_double(at + 8 * i, value[i])
		Schema.INT:
			_bytes.encode_s64(at, int(value))
		Schema.LIST when detail[Schema.KIND] == Schema.MESSAGE:
			_bytes.encode_u32(at, _records(Schema.messages[detail[Schema.DETAIL]], value))
		Schema.REAL:
			_bytes.encode_double(at, float(value))
		Schema.BOOL:
			_bytes[at] = 1 if value else 0
		Schema.ENUM:
			_bytes.encode_u32(at, Schema.enums[detail].find(str(value)))
		Schema.NAME, Schema.TEXT:
			_bytes.encode_u32(at, _text(value))
		Schema.FLAGS:
			var mask := 0
			for each: String in value:
				mask |= 1 << Schema.enums[detail].find(each)
			_bytes.encode_u32(at, mask)
		Schema.MESSAGE:
			_bytes.encode_u32(at, _records(Schema.messages[detail], [value]))
		Schema.LIST:
			_bytes.encode_u32(at, _list(detail, value))
		Schema.MAP:
			_bytes.encode_u32(at, _list(detail, value, value.keys()))
