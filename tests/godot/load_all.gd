extends "suite.gd"
## Compiles every script. The project makes a declaration without a type an error.


func run() -> void:
	check(_load_below("res://addons") + _load_below("res://example") > 20, "the scripts were found")


func _load_below(folder: String) -> int:
	var count := 0
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			var script: GDScript = load(folder.path_join(file))
			check(script != null and script.can_instantiate(), file + " compiles")
			count += 1
	for child: String in DirAccess.get_directories_at(folder):
		count += _load_below(folder.path_join(child))
	return count
