extends RefCounted
## The surface of any collision shape, as three corners a triangle.

## With these, a curved surface is within 0.25% of its radius.
const SIDES := 64
const CAP_RINGS := 16
## A world boundary has no end, and is given this much in each direction.
const BOUNDARY_REACH := 10_000.0
const FEW_POINTS := 16


## Copies the shape's measures, and returns a function that makes its triangles on any thread. For a
## convex shape they only span its points: the daemon wraps those in their hull.
static func recipe(shape: Shape3D) -> Callable:
	if shape is ConcavePolygonShape3D:
		return _as_given.bind(shape.get_faces())
	if shape is ConvexPolygonShape3D:
		return _spanning.bind(shape.points)
	if shape is BoxShape3D:
		return _box.bind(shape.size / 2)
	if shape is SphereShape3D:
		return _lathe.bind(_capsule_outline(shape.radius, 0))
	if shape is CapsuleShape3D:
		return _lathe.bind(_capsule_outline(shape.radius, shape.height / 2 - shape.radius))
	if shape is CylinderShape3D:
		var rim := Vector2(shape.radius, shape.height / 2)
		return _lathe.bind([Vector2(0, -rim.y), Vector2(rim.x, -rim.y), rim, Vector2(0, rim.y)])
	if shape is HeightMapShape3D:
		return _height_map.bind(shape.map_data, shape.map_width, shape.map_depth)
	if shape is WorldBoundaryShape3D:
		return _boundary.bind(shape.plane.normalized())
	return _as_given.bind(PackedVector3Array())  # Nothing can hit a separation ray.


static func _as_given(corners: PackedVector3Array) -> PackedVector3Array:
	return corners


# A flat set of points has no hull, so a small set gets every triangle about its first point.
static func _spanning(points: PackedVector3Array) -> PackedVector3Array:
	var corners := PackedVector3Array()
	for i: int in range(1, points.size() - 1):
		for j: int in range(i + 1, points.size() if points.size() <= FEW_POINTS else i + 2):
			corners.append_array([points[0], points[i], points[j]])
	return corners


static func _quad(center: Vector3, u: Vector3, v: Vector3) -> PackedVector3Array:
	var first := center - u - v
	var third := center + u + v
	return [first, center + u - v, third, first, third, center - u + v]


static func _box(half: Vector3) -> PackedVector3Array:
	var corners := PackedVector3Array()
	var axes := Basis.from_scale(half)
	for i: int in 3:
		for side: float in [-1.0, 1.0]:
			corners.append_array(_quad(axes[i] * side, axes[(i + 1) % 3], axes[(i + 2) % 3]))
	return corners


static func _boundary(plane: Plane) -> PackedVector3Array:
	var aside := Vector3.RIGHT if absf(plane.normal.x) < 0.5 else Vector3.UP
	var u := plane.normal.cross(aside).normalized() * BOUNDARY_REACH
	return _quad(plane.get_center(), u, plane.normal.cross(u))


# Each point is a radius and a height, from the bottom pole to the top one.
static func _capsule_outline(radius: float, half_length: float) -> PackedVector2Array:
	var lower := PackedVector2Array()
	var upper := PackedVector2Array()
	for i: int in CAP_RINGS + 1:
		var angle := PI / 2 * i / CAP_RINGS
		var point := Vector2(radius * sin(angle), half_length + radius * cos(angle))
		lower.append(point * Vector2(1, -1))
		upper.insert(0, point)
	return lower + upper


# The corners lie a little outside the circle, so that the faces straddle it.
static func _lathe(outline: PackedVector2Array) -> PackedVector3Array:
	var corners := PackedVector3Array()
	var widening := 2 / (1 + cos(PI / SIDES))
	for side: int in SIDES:
		var from := Vector2.from_angle(TAU * side / SIDES) * widening
		var to := Vector2.from_angle(TAU * ((side + 1) % SIDES) / SIDES) * widening
		for i: int in outline.size() - 1:
			var low := outline[i]
			var high := outline[i + 1]
			var first := Vector3(from.x * low.x, low.y, from.y * low.x)
			var third := Vector3(to.x * high.x, high.y, to.y * high.x)
			if low.x > 0:
				corners.append_array([first, Vector3(to.x * low.x, low.y, to.y * low.x), third])
			if high.x > 0:
				var fourth := Vector3(from.x * high.x, high.y, from.y * high.x)
				corners.append_array([first, third, fourth])
	return corners


# Cells are cut along the diagonal that Godot uses. A height that is not finite is a hole.
static func _height_map(heights: PackedFloat32Array, width: int, depth: int) -> PackedVector3Array:
	var corners := PackedVector3Array()
	var middle := Vector3(width - 1, 0, depth - 1) / 2
	for z: int in depth - 1:
		for x: int in width - 1:
			var at := z * width + x
			var near := Vector3(x, heights[at], z) - middle
			var right := Vector3(x + 1, heights[at + 1], z) - middle
			var left := Vector3(x, heights[at + width], z + 1) - middle
			var far := Vector3(x + 1, heights[at + width + 1], z + 1) - middle
			if is_finite(near.y + right.y + left.y):
				corners.append_array([near, right, left])
			if is_finite(right.y + far.y + left.y):
				corners.append_array([right, far, left])
	return corners
