extends MeshInstance3D
## Draws each watched lane in its verdict's colour, with lines for its blocker and sidestep.

const COLORS: Dictionary = {
	"clear": Color.GREEN, "grazing": Color.YELLOW, "blocked_by_friendly": Color.RED,
	"muzzle_blocked": Color.MAGENTA, "blocked_by_geometry": Color.DIM_GRAY,
}
const CHEST := Vector3(0, 1.1, 0)
const EYE := Vector3(0, 1.6, 0)

var _lines := ImmediateMesh.new()


func _init() -> void:
	var flat := StandardMaterial3D.new()
	flat.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	flat.vertex_color_use_as_albedo = true
	material_override = flat
	mesh = _lines
	top_level = true
	cast_shadow = SHADOW_CASTING_SETTING_OFF


func draw(actors: Array) -> void:
	_lines.clear_surfaces()
	var watchers := actors.filter(func(each: DownrangeActor) -> bool:
		return each.is_alive and each.lane.has("verdict"))
	if watchers.is_empty():
		return
	_lines.surface_begin(Mesh.PRIMITIVE_LINES)
	for shooter: DownrangeActor in watchers:
		_draw_lane(shooter)
	_lines.surface_end()


func _draw_lane(shooter: DownrangeActor) -> void:
	var color: Color = COLORS.get(shooter.lane["verdict"], Color.WHITE)
	var from := shooter.eye.global_position if shooter.eye else shooter.global_position + EYE
	var target := shooter.world.actor(shooter._lane_query.get("target", 0))
	var to: Vector3 = (target.global_position + CHEST if target
			else shooter._lane_query.get("point", from))
	_draw_line(from, to, color)
	var blocker := shooter.world.actor(shooter.lane.get("blocker", 0))
	if blocker:
		var chest := blocker.global_position + CHEST
		_draw_line(chest, Geometry3D.get_closest_point_to_segment(chest, from, to), color)
	if shooter.lane.has("sidestep"):
		_draw_line(from, from + shooter.lane["sidestep"], Color.CYAN)


func _draw_line(from: Vector3, to: Vector3, color: Color) -> void:
	_lines.surface_set_color(color)
	_lines.surface_add_vertex(from)
	_lines.surface_add_vertex(to)
