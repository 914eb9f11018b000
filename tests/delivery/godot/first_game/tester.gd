extends Node3D
## Fires at the guard, and then prints how high the ground is in two scenarios with a level file.


func _ready() -> void:
	Input.action_press("ui_accept")
	await get_tree().create_timer(1).timeout
	for file: String in ["hill.json", "hill.fpsm"]:
		var world := FpsWorld.new()
		world.scenario = "res://maps/" + file
		add_child(world)
		world.step(null, 60)
		print(file, ": %.1f" % world.actor("hero").position.y)
	get_tree().quit()
