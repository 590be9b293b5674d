extends "suite.gd"
## The README's script, on the scene that it describes.


func run() -> void:
	new_scene()
	var player := add_person(Vector3.ZERO)
	var enemy := add_person(Vector3(0, 0, -10))
	player.name = "DownrangeActor"
	player.get_parent().set_script(load("res://player.gd"))
	await start()
	for is_pressed: bool in [true, false]:
		Input.parse_input_event(make(InputEventAction.new(), {"action": "ui_accept", "pressed": is_pressed}))
		await frames(2)
	check(enemy.health < 100, "the enemy was hit")
