extends "case.gd"
## The demo, played through the events of a keyboard and a mouse.

var _world: FpsWorld
var _player: FpsActor


func press(key: Key, pressed := true) -> void:
	var fields := {keycode = key, physical_keycode = key, pressed = pressed}
	Input.parse_input_event(with(InputEventKey.new(), fields))


func tap(key: Key) -> void:
	press(key)
	press(key, false)
	await frames(3)


func click() -> void:
	for pressed: bool in [true, false]:
		var fields := {button_index = MOUSE_BUTTON_LEFT, pressed = pressed}
		Input.parse_input_event(with(InputEventMouseButton.new(), fields))


func look_at_point(point: Vector3) -> void:
	var now := _player.state()
	var way: Vector3 = (point - now.eye).normalized()
	var left := wrapf(rad_to_deg(atan2(-way.z, way.x)) - now.yaw, -180, 180)
	var pixels: Vector2 = -Vector2(left, rad_to_deg(asin(way.y)) - now.pitch) / _player.sensitivity
	Input.parse_input_event(with(InputEventMouseMotion.new(), {screen_relative = pixels}))


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


## Shoots whoever is in sight, and otherwise walks to the goal, until it is there or the game ends.
func fight_toward(goal: Vector3, stay := false) -> void:
	while _world.info().status == "playing" and _world.info().time < 90:
		var eye: Vector3 = _player.state().eye
		var seen := _world.actors().filter(
			func(each: Dictionary) -> bool:
				var hit := _world.raycast(eye, each.position + Vector3.UP - eye, INF, 1, _player)
				return each.team != 0 and hit.get("actor") == each.name
		)
		var is_there := _player.position.distance_to(goal) < 0.7
		press(KEY_W, seen.is_empty() and not is_there)
		if seen:
			look_at_point(seen[0].position + Vector3.UP)
			click()
		elif not is_there:
			look_at_point(goal + Vector3.UP * 1.65)
		elif not stay:
			return
		await frames(4)


func start_demo() -> Node:
	var demo: Node = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	add_child(demo)
	_world = demo.world
	_player = demo.player
	await frames(2)
	return demo


## Prints the replay's path and the last hash.
func print_a_won_game() -> void:
	var demo := await start_demo()
	check("health 30" in demo.get_node("Hud/Status").text)
	await fight_toward(Vector3(2.5, 0, 5))
	await tap(KEY_2)
	equal(_player.hud().weapon, "shotgun")
	await tap(KEY_1)
	await fight_toward(Vector3(0, 0, 3))
	await fight_toward(Vector3(0, 0, -10.7))
	await tap(KEY_F5)
	look_at_point(Vector3(0, 1.5, -12))
	await tap(KEY_E)
	await frames(30)
	check(_world.node_of("gate").position.y > 0.1)
	await tap(KEY_F9)
	near(_world.node_of("gate").position.y, 0.0)
	look_at_point(Vector3(0, 1.5, -12))
	await tap(KEY_E)
	await fight_toward(Vector3(0, 0, -14), true)
	check("You have won" in demo.get_node("Hud/Message").text, _world.info())
	_world.stop_recording()
	print(ProjectSettings.globalize_path(demo.REPLAY), "\n", _world.hash())
	await tap(KEY_ENTER)
	equal([_world.info().status, _world.actors().size()], ["playing", 5])


## Takes the file's path.
func save_a_picture() -> void:
	await start_demo()
	await RenderingServer.frame_post_draw
	get_viewport().get_texture().get_image().save_png(OS.get_cmdline_user_args()[2])
