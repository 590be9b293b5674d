extends RefCounted
## One tick. The main thread only copies transforms into it, and the client's thread does the rest.

const Call := preload("call.gd")
const Hitboxes := preload("../scene/hitboxes.gd")

## The items of a pose, which is an Array because an object takes several times as long to fill. The
## eye is a Transform3D or null, and the hitboxes' transforms come last.
enum { ID, IS_PLACED, FEET, EYE, HITBOXES }

var params: Dictionary = {}
var poses: Array = []
var changes: Dictionary = {}  ## By actor id, fields to send beside the pose.
var actor_ids := PackedInt64Array()  ## Of the poses, once they have been sent.
var commands: Array[Dictionary] = []
var lanes: Array[Dictionary] = []
var respawned: Array[int] = []


func fill(request: Call) -> void:
	var actors: Array[Dictionary] = []
	for pose: Array in poses:
		actors.append(_entry(pose))
		actor_ids.append(pose[ID])
	poses = []  # So that this thread frees them.
	request.params = params.merged({"actors": actors, "commands": commands, "lanes": lanes})


# Nothing can be made of a transform that is not finite. Its position goes, to be rejected.
func _entry(pose: Array) -> Dictionary:
	var feet: Transform3D = pose[FEET]
	var entry := {"id": pose[ID], "aim": -feet.basis.z}
	if pose[IS_PLACED]:
		entry["position"] = feet.origin
	if pose[EYE] != null:
		entry["aim"] = -pose[EYE].basis.z
		entry["muzzle"] = pose[EYE].origin - feet.origin
	if feet.is_finite():
		entry["rotation"] = feet.basis.get_rotation_quaternion()
		if pose.size() > HITBOXES:
			entry["bones"] = Hitboxes.as_bones(feet, pose.slice(HITBOXES))
	entry.merge(changes.get(pose[ID], {}), true)
	return entry
