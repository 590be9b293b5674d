extends RefCounted
## An actor's collision shapes as the daemon's hitboxes. Each shape is a bone of its own, so it does
## not matter what moves it: an animation, a modifier, a ragdoll or a script.

const SceneCollision := preload("scene_collision.gd")
const Solid := preload("solid.gd")

const FLOATS_A_BONE := 7
const ZONE_WORDS: Dictionary = {
	"head": ["head"],
	"legs": ["leg", "thigh", "shin", "calf", "knee", "foot", "toe"],
}


## The enabled shapes below [param root]. Without one, those on a skeleton below [param body], or
## else the body's own.
static func find(body: Node, root: Node) -> Array[CollisionShape3D]:
	if root:
		return _enabled(root.find_children("*", "CollisionShape3D", true, false))
	for skeleton: Node in body.find_children("*", "Skeleton3D", true, false):
		var found := _enabled(skeleton.find_children("*", "CollisionShape3D", true, false))
		if found:
			return found
	return _enabled(body.get_children())


static func describe(nodes: Array[CollisionShape3D]) -> Array[Dictionary]:
	var shapes: Array[Dictionary] = []
	for node: CollisionShape3D in nodes:
		if not Solid.is_primitive(node.shape):
			push_warning("Downrange: the hitbox %s is only roughly a box or a capsule"
					% node.get_path())
		var shape := Solid.describe(node.shape,
				Transform3D(Basis.from_scale(node.global_basis.get_scale().abs())))
		shape["bone"] = shapes.size()
		shape["zone"] = _zone(node)
		shapes.append(shape)
	return shapes


## The hitboxes' places in the space of [param feet]. Any thread may call.
static func as_bones(feet: Transform3D, places: Array) -> PackedFloat32Array:
	var to_model := Transform3D(Basis(feet.basis.get_rotation_quaternion()), feet.origin).inverse()
	var floats := PackedFloat32Array()
	floats.resize(FLOATS_A_BONE * places.size())
	var at := 0
	for place: Transform3D in places:
		var bone := to_model * place
		var turn := bone.basis.get_rotation_quaternion()
		floats[at] = bone.origin.x
		floats[at + 1] = bone.origin.y
		floats[at + 2] = bone.origin.z
		floats[at + 3] = turn.x
		floats[at + 4] = turn.y
		floats[at + 5] = turn.z
		floats[at + 6] = turn.w
		at += FLOATS_A_BONE
	return floats


static func _enabled(nodes: Array[Node]) -> Array[CollisionShape3D]:
	var found: Array[CollisionShape3D] = []
	for node: Node in nodes:
		if node is CollisionShape3D and node.shape and not node.disabled:
			if node.shape is not SeparationRayShape3D:
				found.append(node)
	return found


static func _zone(node: Node) -> String:
	var given := SceneCollision.inherited_meta(node, &"zone")
	if given:
		return given
	while node and node is not BoneAttachment3D and node is not PhysicalBone3D:
		node = node.get_parent()
	var bone: String = node.get(&"bone_name") if node else ""
	for zone: String in ZONE_WORDS:
		for word: String in ZONE_WORDS[zone]:
			if bone.containsn(word):
				return zone
	return "torso"
