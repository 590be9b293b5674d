extends Node3D
## What actors and obstacles share: an id in a world, for as long as they are in the tree.

const SceneCollision := preload("scene_collision.gd")

## By default the nearest in the tree.
@export var world: DownrangeWorld
## 0 takes a free one. Set it before the node enters the tree.
@export var id := 0

var _has_joined := false


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY:
		world = world if is_instance_valid(world) else DownrangeWorld.nearest(self)
		if world == null:
			push_error("Downrange: %s has no DownrangeWorld in its scene" % get_path())
			return
		_subject().add_to_group(SceneCollision.MOVER_GROUP)
		_has_joined = world._join(self)
	elif what == NOTIFICATION_EXIT_TREE:
		request_ready()
		if _has_joined and is_instance_valid(world):
			world._leave(self)
		_has_joined = false


# The node that it stands for: its parent, unless that is the whole scene or a mere folder.
func _subject() -> Node3D:
	var parent := get_parent() as Node3D
	return parent if parent and not parent.is_ancestor_of(world) else self
