extends RefCounted
## Writes collision shapes as a .glb for the daemon. Godot's own exporter would drop height maps.

const ShapeTriangles := preload("shape_triangles.gd")
const Solid := preload("solid.gd")

const FLOAT := 5126
const CORNER_BYTES := 12

var _document: Dictionary = {
	"asset": {"version": "2.0"}, "nodes": [], "meshes": [], "materials": [], "accessors": [],
	"bufferViews": [],
}
var _binary := PackedByteArray()
var _recipes: Array[Callable] = []  # One for each accessor.
var _accessor_by_shape: Dictionary = {}
var _mesh_by_look: Dictionary = {}  # By [accessor, material].


## Takes what it needs from the shapes, which the game may then change.
func _init(solids: Array[Solid]) -> void:
	for solid: Solid in solids:
		var matrix: Array[float] = []
		for i: int in 4:
			var column: Vector4 = Projection(solid.transform)[i]
			matrix.append_array([column.x, column.y, column.z, column.w])
		var suffix := "-convcolonly" if solid.shape is ConvexPolygonShape3D else "-colonly"
		_add("nodes", {"name": "solid" + suffix, "mesh": _mesh(solid), "matrix": matrix})


## Any thread may call, once.
func write() -> PackedByteArray:
	for recipe: Callable in _recipes:
		_add_accessor(recipe.call())
	_document["buffers"] = [{"byteLength": _binary.size()}]
	var text := JSON.stringify(_document, "", false, true).to_utf8_buffer()
	while text.size() % 4 != 0:
		text.append(ord(" "))
	var file := "glTF".to_ascii_buffer()
	file.append_array(PackedInt32Array([2, 28 + text.size() + _binary.size()]).to_byte_array())
	return file + _chunk("JSON", text) + _chunk("BIN", _binary)


static func _chunk(kind: String, content: PackedByteArray) -> PackedByteArray:
	var head := PackedInt32Array([content.size()]).to_byte_array() + kind.to_ascii_buffer()
	head.resize(8)
	return head + content


func _add(list: String, item: Dictionary) -> int:
	_document[list].append(item)
	return _document[list].size() - 1


func _mesh(solid: Solid) -> int:
	var look := [_accessor(solid.shape), solid.material]
	if not _mesh_by_look.has(look):
		_mesh_by_look[look] = _add("meshes", {"primitives": [{
			"attributes": {"POSITION": look[0]},
			"material": _add("materials", {"name": solid.material}),
		}]})
	return _mesh_by_look[look]


func _accessor(shape: Shape3D) -> int:
	if not _accessor_by_shape.has(shape.get_instance_id()):
		_accessor_by_shape[shape.get_instance_id()] = _recipes.size()
		_recipes.append(ShapeTriangles.recipe(shape))
	return _accessor_by_shape[shape.get_instance_id()]


func _add_accessor(corners: PackedVector3Array) -> void:
	var count := corners.size()
	var bytes := corners.to_byte_array()
	if bytes.size() != count * CORNER_BYTES:  # An engine built with doubles.
		bytes = PackedFloat32Array(Array(bytes.to_float64_array())).to_byte_array()
	var view := _add("bufferViews",
			{"buffer": 0, "byteOffset": _binary.size(), "byteLength": bytes.size()})
	_binary.append_array(bytes)
	_add("accessors", {"bufferView": view, "componentType": FLOAT, "type": "VEC3", "count": count})
