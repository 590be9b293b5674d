extends RefCounted
## A collision shape, with its place and what it is made of.

var shape: Shape3D
var transform: Transform3D
var material: String


func _init(of_shape: Shape3D, placed: Transform3D, made_of: String) -> void:
	shape = of_shape
	transform = placed
	material = made_of


## Whether the daemon has this kind of shape itself, and so needs no mesh for it.
static func is_primitive(of_shape: Shape3D) -> bool:
	return of_shape is BoxShape3D or of_shape is SphereShape3D or of_shape is CapsuleShape3D


## Godot's axes as the daemon's [forward, right, up].
static func to_local_axes(offset: Vector3) -> Vector3:
	return Vector3(-offset.z, offset.x, offset.y)


## The daemon's [code]shape[/code] for one at [param placed]. A cylinder becomes the capsule inside
## it, and a mesh the box around it.
static func describe(of_shape: Shape3D, placed: Transform3D) -> Dictionary:
	var scale := placed.basis.get_scale().abs()
	if of_shape is SphereShape3D:
		return {"sphere": {"center": to_local_axes(placed.origin),
				"radius": of_shape.radius * scale.x}}
	if of_shape is CapsuleShape3D or of_shape is CylinderShape3D:
		var end := Vector3.UP * maxf(of_shape.height / 2 - of_shape.radius, 0)
		return {"capsule": {"a": to_local_axes(placed * -end), "b": to_local_axes(placed * end),
				"radius": of_shape.radius * scale.x}}
	var box := _bounds(of_shape)
	return {"box": {
		"center": to_local_axes(placed * box.get_center()),
		"half_size": to_local_axes(box.size * scale / 2).abs(),
		"rotation": placed.basis.get_rotation_quaternion(),
	}}


static func _bounds(of_shape: Shape3D) -> AABB:
	if of_shape is BoxShape3D:
		return AABB(-of_shape.size / 2, of_shape.size)
	var points := PackedVector3Array()
	if of_shape is ConvexPolygonShape3D:
		points = of_shape.points
	elif of_shape is ConcavePolygonShape3D:
		points = of_shape.get_faces()
	var box := AABB(points[0] if points else Vector3.ZERO, Vector3.ZERO)
	for point: Vector3 in points:
		box = box.expand(point)
	return box
