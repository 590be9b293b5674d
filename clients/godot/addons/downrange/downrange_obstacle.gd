class_name DownrangeObstacle
extends "scene/member.gd"
## Something that moves and stops bullets: a door, a lift, a barrel. Make it a child of the body,
## whose collision shapes it takes.

const Solid := preload("scene/solid.gd")

const MAX_SHAPES := 64

## The arsenal's name for what it is made of. By default, as for the level's shapes.
@export var material := ""
## The name of a level that the daemon has already, to use instead of the body's shapes.
@export var stored_mesh := ""

var _needs_shape := true
var _is_solid := false
var _is_jumping := false
var _sent_place: Transform3D
var _entry: Dictionary = {}


## Call it when you move the body by a jump, so that it sweeps nothing on the way.
func teleport() -> void:
	_is_jumping = true


## Call it after adding, resizing, enabling or disabling one of the body's shapes.
func refresh() -> void:
	_needs_shape = true
	_entry = {}


func _take_pose() -> void:
	var place := global_transform
	if not _needs_shape and (place == _sent_place or not _is_solid):
		_is_jumping = false
		return
	var turn := place.basis.get_rotation_quaternion() if place.is_finite() else Quaternion.IDENTITY
	_entry = {"id": id, "center": place.origin, "rotation": turn}
	if _is_jumping:
		_entry["teleport"] = true
	if _needs_shape:
		_describe(Transform3D(Basis(turn), place.origin))
	_sent_place = place
	_is_jumping = false
	_needs_shape = false


# The entry holds "solids" if they have yet to become a mesh.
func _take_entry() -> Dictionary:
	var entry := _entry
	_entry = {}
	return entry


# A new shape replaces the obstacle whole, since it may be of another form.
func _describe(origin: Transform3D) -> void:
	var solids := SceneCollision.of_obstacle(_subject(), origin)
	world._removed_obstacles.append(id)
	_is_solid = not (solids.is_empty() and stored_mesh.is_empty())
	if not _is_solid:
		_entry = {}
		return
	if stored_mesh:
		_entry.merge({"mesh": stored_mesh, "material": material if material else null})
		return
	var is_simple := solids.size() <= MAX_SHAPES
	for solid: Solid in solids:
		solid.material = material if material else solid.material
		is_simple = (is_simple and Solid.is_primitive(solid.shape)
				and solid.material == solids[0].material)
	if not is_simple:
		_entry["solids"] = solids
		return
	_entry["shapes"] = solids.map(func(solid: Solid) -> Dictionary:
		return Solid.describe(solid.shape, solid.transform))
	if solids[0].material:
		_entry["material"] = solids[0].material
