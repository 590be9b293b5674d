extends RefCounted
## Reads a packed reply. Unknown fields are skipped, and an unknown enum value stays a number.

const Schema := preload("../generated/schema.gd")

const SECTION_HEAD := 8
const MASK_SIZE := 8
const LINK_SIZE := 4

var _bytes: PackedByteArray
var _is_damaged: bool
var _records_left: int  # Links may be shared, so the frame's size alone would not bound the work.


static func is_frame(bytes: PackedByteArray) -> bool:
	return (bytes.size() >= Schema.HEADER_SIZE
			and bytes.slice(0, 4) == Schema.MAGIC.to_ascii_buffer())


## Returns the frame's body as the named message, or null if the frame is damaged.
func read(bytes: PackedByteArray, message_name: String) -> Variant:
	if not is_frame(bytes) or bytes.decode_u32(8) != bytes.size():
		return null
	_bytes = bytes
	_is_damaged = bytes.decode_u16(4) != Schema.VERSION
	_records_left = bytes.size()
	var body: Dictionary = _message(message_name, bytes.decode_u32(16))
	return null if _is_damaged else body


# The number of records at a link, which are all within the frame and have at least this size.
func _count(link: int, least_size: int) -> int:
	if link + SECTION_HEAD > _bytes.size():
		_is_damaged = true
		return 0
	var count := _bytes.decode_u32(link)
	var size := _bytes.decode_u32(link + 4)
	_records_left -= count
	if count > 0 and (_records_left < 0 or size < least_size
			or count * size > _bytes.size() - link - SECTION_HEAD):
		_is_damaged = true
	return 0 if _is_damaged else count


func _message(message_name: String, link: int) -> Dictionary:
	if _count(link, MASK_SIZE) != 1:
		_is_damaged = true
		return {}
	return _record(Schema.messages[message_name], link + SECTION_HEAD, _bytes.decode_u32(link + 4))


func _record(message: Dictionary, at: int, size: int) -> Dictionary:
	var record := {}
	var fields: Dictionary = message["fields"]
	var present := _bytes.decode_u64(at)
	for key: String in fields:
		if present == 0:
			break
		if present & 1:
			var field: Array = fields[key]
			if field[Schema.END] <= size:
				record[key] = _value(field, at + field[Schema.START])
		present >>= 1
	for key: String in message.get("inline", []):
		record.merge(record.get(key, {}))
		record.erase(key)
	if message.has("cases") and message["variant"] + LINK_SIZE <= size:
		var case: String = message["cases"].get(record.get(message["tag"]), "")
		if case:
			record.merge(_message(case, _bytes.decode_u32(at + message["variant"])))
	return record


func _list(type: Array, link: int, is_map: bool) -> Variant:
	var kind: int = type[Schema.KIND]
	var holds_records := kind == Schema.MESSAGE and not is_map
	var key_size := LINK_SIZE if is_map else 0
	var items := []
	var by_key := {}
	for i: int in _count(link, MASK_SIZE if holds_records else key_size + Schema.slot_sizes[kind]):
		var size := _bytes.decode_u32(link + 4)
		var at := link + SECTION_HEAD + i * size
		if holds_records:
			items.append(_record(Schema.messages[type[Schema.DETAIL]], at, size))
		elif is_map:
			by_key[_text(_bytes.decode_u32(at))] = _value(type, at + key_size)
		else:
			items.append(_value(type, at))
	if is_map:
		return by_key
	return items


func _text(link: int) -> String:
	var start := link + LINK_SIZE
	if start > _bytes.size() or start + _bytes.decode_u32(link) > _bytes.size():
		_is_damaged = true
		return ""
	return _bytes.slice(start, start + _bytes.decode_u32(link)).get_string_from_utf8()


func _value(type: Array, at: int) -> Variant:
	var detail: Variant = type[Schema.DETAIL]
	match type[Schema.KIND]:
		Schema.INT:
			return _bytes.decode_s64(at)
		Schema.REAL:
			return _bytes.decode_double(at)
		Schema.VEC3:
			return Vector3(_bytes.decode_double(at), _bytes.decode_double(at + 8),
					_bytes.decode_double(at + 16))
		Schema.BOOL:
			return _bytes[at] != 0
		Schema.ENUM:
			var names: Array = Schema.enums[detail]
			var number := _bytes.decode_u32(at)
			return names[number] if number < names.size() else number
		Schema.NAME, Schema.TEXT:
			return _text(_bytes.decode_u32(at))
		Schema.MESSAGE:
			return _message(detail, _bytes.decode_u32(at))
		Schema.LIST, Schema.MAP:
			return _list(detail, _bytes.decode_u32(at), type[Schema.KIND] == Schema.MAP)
		Schema.ANGLES:
			return Vector2(_bytes.decode_double(at), _bytes.decode_double(at + 8))
		Schema.QUAT:
			return Quaternion(_bytes.decode_double(at), _bytes.decode_double(at + 8),
					_bytes.decode_double(at + 16), _bytes.decode_double(at + 24))
	var flags := []
	for bit: int in 32:
		if _bytes.decode_u32(at) >> bit & 1:
			flags.append(Schema.enums[detail][bit] if bit < Schema.enums[detail].size() else bit)
	return flags
