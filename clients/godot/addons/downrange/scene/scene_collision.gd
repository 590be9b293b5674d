extends RefCounted
## Finds the collision shapes in a scene. Main thread only.

const Solid := preload("solid.gd")

## On a node that has an actor or an obstacle, and so is no part of the level.
const MOVER_GROUP := &"downrange_movers"


## What stands still below [param root], on the layers of [param mask], in world space.
static func of_level(root: Node, mask: int) -> Array[Solid]:
	var solids: Array[Solid] = []
	for node: Node in _descendants(root):
		if node is AnimatableBody3D:
			if node.collision_layer & mask:
				push_warning("Downrange: %s stops no bullet; give it a DownrangeObstacle"
						% node.get_path())
		elif node is StaticBody3D or node is CSGShape3D or node is GridMap:
			if node.collision_layer & mask:
				solids.append_array(_of_node(node))
	return solids


## What is solid in [param root] and below, in the space of [param origin].
static func of_obstacle(root: Node, origin: Transform3D) -> Array[Solid]:
	var solids := _of_node(root)
	for child: Node in root.get_children():
		for node: Node in _descendants(child):
			solids.append_array(_of_node(node))
	for solid: Solid in solids:
		solid.transform = origin.affine_inverse() * solid.transform
	return solids


## The metadata [param key] of the node or its nearest ancestor that has it, or "".
static func inherited_meta(node: Node, key: StringName) -> String:
	while node and not node.has_meta(key):
		node = node.get_parent()
	return str(node.get_meta(key)) if node else ""


# Leaves out movers, and all that is below them.
static func _descendants(root: Node) -> Array[Node]:
	var found: Array[Node] = []
	var waiting: Array[Node] = [root]
	while waiting:
		var node: Node = waiting.pop_back()
		if not node.is_in_group(MOVER_GROUP):
			found.append(node)
			waiting.append_array(node.get_children())
	return found


static func _of_node(node: Node) -> Array[Solid]:
	if node is PhysicsBody3D:
		return _of_body(node)
	if node is GridMap and node.mesh_library:
		return _of_grid(node)
	if node is CSGShape3D and node.use_collision and node.is_root_shape():
		return _of_csg(node)
	return []


static func _of_body(body: PhysicsBody3D) -> Array[Solid]:
	var solids: Array[Solid] = []
	for id: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(id):
			continue
		var placed := body.global_transform * body.shape_owner_get_transform(id)
		var holder := body.shape_owner_get_owner(id) as Node
		var material := _material(holder if holder else body, body, _drawn_material(body))
		for i: int in body.shape_owner_get_shape_count(id):
			solids.append(Solid.new(body.shape_owner_get_shape(id, i), placed, material))
	return solids


static func _of_grid(grid: GridMap) -> Array[Solid]:
	var solids: Array[Solid] = []
	for cell: Vector3i in grid.get_used_cells():
		var item := grid.get_cell_item(cell)
		if not grid.mesh_library.get_item_list().has(item):
			continue
		var basis := grid.get_cell_item_basis(cell).scaled(Vector3.ONE * grid.cell_scale)
		var placed := grid.global_transform * Transform3D(basis, grid.map_to_local(cell))
		var mesh := grid.mesh_library.get_item_mesh(item)
		var drawn := mesh.surface_get_material(0) if mesh and mesh.get_surface_count() > 0 else null
		var shapes := grid.mesh_library.get_item_shapes(item)
		var material := _material(grid, grid, drawn)
		for i: int in range(0, shapes.size(), 2):
			solids.append(Solid.new(shapes[i], placed * shapes[i + 1], material))
	return solids


# Each surface of the combined mesh has a material of its own.
static func _of_csg(csg: CSGShape3D) -> Array[Solid]:
	var solids: Array[Solid] = []
	var meshes := csg.get_meshes()
	var mesh: Mesh = meshes[1] if meshes else null
	for surface: int in mesh.get_surface_count() if mesh else 0:
		var arrays := mesh.surface_get_arrays(surface)
		var faces: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		if arrays[Mesh.ARRAY_INDEX]:
			faces = PackedVector3Array()
			for index: int in arrays[Mesh.ARRAY_INDEX]:
				faces.append(arrays[Mesh.ARRAY_VERTEX][index])
		var shape := ConcavePolygonShape3D.new()
		shape.set_faces(faces)
		var material := _material(csg, csg, mesh.surface_get_material(surface))
		solids.append(Solid.new(shape, csg.global_transform, material))
	return solids


static func _material(holder: Node, body: Node, drawn: Material) -> String:
	var property := &"physics_material" if body is GridMap else &"physics_material_override"
	var physical: Variant = body.get(property)
	for found: String in [inherited_meta(holder, &"material"), _name_of(physical), _name_of(drawn)]:
		if found:
			return found
	return ""


# An imported body is the child of its mesh, and one made in the editor is usually its parent.
static func _drawn_material(body: Node) -> Material:
	for node: Node in body.get_children() + [body.get_parent()]:
		if node is MeshInstance3D and node.mesh and node.mesh.get_surface_count() > 0:
			return node.get_active_material(0)
	return null


static func _name_of(resource: Resource) -> String:
	if resource == null:
		return ""
	if resource.resource_name or resource.resource_path.contains("::"):
		return resource.resource_name
	return resource.resource_path.get_file().get_basename()
