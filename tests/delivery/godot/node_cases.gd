extends "case.gd"
## Nodes that follow and declare actors and objects, and their signals.

const HERO := {name = "hero", archetype = "player"}
const DUMMY := {name = "dummy", archetype = "robot", position = [6, 0, 0], brain = null}


func actor_node(properties: Dictionary) -> FpsActor:
	return with(FpsActor.new(), properties)


func test_a_node_and_its_camera_follow_a_listed_actor() -> void:
	var hero := actor_node({name = "hero", camera = Camera3D.new(), scale = Vector3.ONE * 2})
	hero.add_child(hero.camera)
	var listed := HERO.merged({position = [1, 2, 0], yaw = 180, pitch = 30})
	yard({actors = [listed]}, [hero], {position = Vector3(7, 7, 7), rotation = Vector3(0, 1, 0)})
	near(hero.global_position, Vector3(1, 0, -2), 0.02)
	near(-hero.global_basis.z, Vector3.LEFT * 2)
	near(hero.camera.global_position, hero.global_position + Vector3.UP * 1.65)
	near(-hero.camera.global_basis.z, Vector3(-cos(PI / 6), sin(PI / 6), 0))
	near(hero.camera.global_basis.x, Vector3.FORWARD)


func test_a_node_declares_its_actor_where_it_stands() -> void:
	var place := Transform3D(Basis(Vector3.UP, 0.7), Vector3(3, 0, 4))
	var keys := {"team": 3, "health": {"max": 9}}
	var guard := actor_node({name = "Guard", archetype = "player", parameters = keys})
	guard.transform = place
	var world := yard({}, [guard])
	equal([guard.id, guard.state().team, guard.hud().health], [2, 3, 9.0])
	near(guard.global_basis.z, place.basis.z)
	world.step({guard: input({forward = 1.0})}, 60)
	near(guard.position.direction_to(place.origin), place.basis.z, 0.01)
	world.start()
	near(guard.position, place.origin, 0.02)


func test_declarations_join_any_text() -> void:
	var floor_text := '"level": {"boxes": [{"min": [-9, -9, -1], "max": [9, 9, 0]}]}'
	var first := '{"archetype": "bot", "name": "a ] \\" // }", "position": [5, 5, 0]}'
	var texts := {
		"{%s}" % floor_text: 1,
		'{"actors": [ /* ] */ ], %s} // }' % floor_text: 1,
		'{"name": "actors", %s, // "actors": [\n "Actors" : [%s]}' % [floor_text, first]: 2,
		'{%s, "task": {"sensors": {"actors": {"kind": "actors"}}}}' % floor_text: 1,
		'{%s, "triggers": [{"on": "start", "do": "heal(\'hero\', 1)"}]}' % floor_text: 1,
	}
	for text: String in texts:
		equal(world_of({scenario_json = text}, [actor_node(HERO)]).actor("hero").id, texts[text])
	var guest := actor_node({archetype = "bot", position = Vector3(-5, 0, 0)})
	equal(world_of({scenario = "arena"}, [guest]).actors().size(), 7)
	var file := FileAccess.open("user://wide.json", FileAccess.WRITE)
	file.store_16(0xFEFF)
	file.store_buffer(('{"name": "é", %s}' % floor_text).to_utf16_buffer())
	file.close()
	equal(world_of({scenario = "user://wide.json"}, [actor_node(HERO)]).actors().size(), 1)


func test_a_late_node_spawns_its_actor_and_freeing_it_removes_that() -> void:
	var world := yard()
	var late := actor_node({name = "late", archetype = "robot", position = Vector3(0, 0, 5)})
	world.add_child(late)
	near(late.state().position, Vector3(0, 0, 5), 0.02)
	world.step()
	equal(world.node_of("late"), late)
	late.reparent(self)
	world.step()
	equal(world.actors().size(), 2)
	late.free()
	world.step()
	equal(world.actors().size(), 1)


func test_a_spawned_actor_gets_its_scene_for_as_long_as_it_exists() -> void:
	var world := yard({}, [], {auto_start = false, placeholders = false})
	world.actor_scenes["robot"] = scene_of(Marker3D.new())
	world.actor_scenes["hunter"] = scene_of(actor_node({archetype = "hunter"}))
	world.start()
	equal(world.node_of("hero"), null)
	var before := world.snapshot()
	var facing_x := Transform3D(Basis(Vector3.UP, -PI / 2), Vector3(4, 0, -2))
	equal(world.spawn("robot", facing_x, {name = "tin", team = null}), 2)
	world.spawn("hunter", "random")
	var tin := world.node_of("tin")
	check(tin.get_child(0) is Marker3D)
	near(tin.global_position, facing_x.origin, 0.02)
	near(tin.state().yaw, 0.0)
	equal(tin.state().team, null)
	equal(world.node_of("hunter#3").archetype, "hunter")
	equal(world.actors().size(), 3)
	world.restore(before)
	check(not tin.visible)
	world.step()
	await get_tree().create_timer(0.05).timeout
	check(not is_instance_valid(tin))


func test_events_come_as_signals_of_the_world_and_of_their_nodes() -> void:
	var dummy := actor_node({name = "dummy"})
	var world := yard({actors = [HERO, DUMMY.merged({health = {"max": 1}})]}, [dummy])
	var heard := {all = [], hit = [], own = [], death = []}
	world.on_event.connect(heard.all.append)
	world.on_hit.connect(heard.hit.append)
	dummy.on_event.connect(heard.own.append)
	dummy.on_death.connect(heard.death.append)
	equal(world.step(input({fire = true, aim = Vector2(0, -5)}), 3), heard.all)
	var kind := func(event: Dictionary) -> String: return event.kind
	equal(heard.all.map(kind).slice(0, 2), ["shot", "hit"])
	equal(heard.own.map(kind), ["damage", "death"])
	var hit: Dictionary = heard.hit[0]
	equal([hit.actor, hit.other, hit.weapon, hit.part], ["hero", "dummy", "pistol", "torso"])
	near(hit.position, Vector3(5.7, 1.65 - 5.7 * tan(deg_to_rad(5)), 0), 0.03)
	equal([heard.death[0].other_id, dummy.visible], [1, false])


func test_a_handler_may_start_again_or_free_nodes() -> void:
	var dummy := actor_node({name = "dummy"})
	var world := yard({actors = [HERO, DUMMY], rules = {mode = "eliminate"}}, [dummy])
	var results := []
	world.on_damage.connect(func(_event: Dictionary) -> void: dummy.free())
	world.on_end.connect(
		func(_event: Dictionary) -> void:
			results.append(world.info())
			world.reset()
	)
	world.run("damage('dummy', 100)")
	world.advance(0.1)
	equal([results[0].status, results[0].end_reason, results[0].winner], ["won", "eliminated", 0])
	equal([world.info().tick, world.node_of("dummy").visible], [0, true])


func test_nodes_lie_between_ticks_and_the_view_turns_at_once() -> void:
	var hero := actor_node({name = "hero", input = input({forward = 1.0})})
	var world := yard({}, [hero])
	world.advance(0.2)
	var before: Vector3 = hero.state().position
	world.advance(1.25 / 60)
	equal(world.info().tick, 13)
	near(hero.position, before.lerp(hero.state().position, 0.25), 0.0001)
	hero.input.turn_left = 90
	hero.input.fire = true
	world.advance(0.001)
	near(-hero.basis.z, Vector3.FORWARD)
	equal([hero.state().yaw, hero.input.turn_left], [0.0, 0.0])
	hero.input.fire = false
	equal(world.advance(0.1)[0].kind, "shot")
	near(hero.state().yaw, 90.0)
	var tick: int = world.info().tick
	world.advance(10)
	equal(world.info().tick, tick + world.max_ticks)


func test_root_motion_is_spent_once_whatever_the_frames() -> void:
	var hero := actor_node({name = "hero", input = FpsInput.new()})
	var world := yard({}, [hero])
	for frame in 30:
		hero.input.displacement = Vector3(0.01, 0, -0.02)
		world.advance(0.004 if frame % 3 != 2 else 0.04)
	near(hero.state().position, Vector3(0.3, 0, -0.6), 0.01)
	equal(hero.input.displacement, null)


func print_input_fields() -> void:
	for property in FpsInput.new().get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			print(property.name)


func test_the_world_advances_with_the_tree_unless_that_is_paused() -> void:
	var world := yard({}, [], {auto_advance = true})
	var ticks := []
	for paused: bool in [false, false, true]:
		get_tree().paused = paused
		for frame in 10:
			await get_tree().process_frame
		ticks.append(world.info().tick)
	equal([ticks[1] - ticks[0], ticks[2] - ticks[1]], [10, 0])


func test_objects_are_declared_and_drawn_where_rays_find_them() -> void:
	var keys := {name = "crate", declares = "prop", parameters = {size = [4, 1, 2]}}
	var crate: FpsObject = with(FpsObject.new(), keys)
	crate.transform = Transform3D(Basis(Vector3.UP, 0.5), Vector3(0, 0, -6))
	var door := {"name": "door", "min": [5, -1, 0], "max": [5.2, 3, 3], "trigger": "manual"}
	var world := yard({platforms = [door.merged({hinge = [5, -1, 0], swing = 50})]}, [crate])
	world.run("open('door')")
	world.step(null, 200)
	equal(world.objects().crate.size, Vector3(4, 2, 1))
	near(crate.rotation.y, 0.5)
	var hit := world.raycast(crate.to_global(Vector3(1.9, 1, 3)), -crate.basis.z)
	near(hit.point, crate.to_global(Vector3(1.9, 1, 0.5)))
	var drawn: MeshInstance3D = world.node_of("door").get_child(0)
	var corners := drawn.global_transform * drawn.mesh.get_faces()
	for i in range(0, corners.size(), 3):
		var middle := (corners[i] + corners[i + 1] + corners[i + 2]) / 3
		var normal := Plane(corners[i], corners[i + 1], corners[i + 2]).normal
		if normal.y > -0.5:
			near(world.raycast(middle + normal / 4, -normal).get("distance", 0), 0.25, 0.002)
	near(world.objects().door.yaw, 50.0)


func test_a_pickup_hears_that_it_is_taken_and_hides() -> void:
	var keys := {name = "key", declares = "pickup", parameters = {kind = "item"}}
	var key: FpsObject = with(FpsObject.new(), keys.merged({position = Vector3(2, 0, 0)}))
	var world := yard({}, [key])
	var events := []
	key.on_pickup.connect(events.append)
	check(key.visible)
	world.step(input({forward = 1.0}), 60)
	equal([events.size(), events[0].actor, events[0].other], [1, "hero", "key"])
	check(not key.visible)


func test_copies_and_drops_get_the_scene_of_their_original_or_their_kind() -> void:
	var coin := {name = "coin", kind = "item", position = [0, 9, 0], copies = 2}
	var armed := DUMMY.merged({count = 2, weapon = "rifle", health = {drops = "weapon"}})
	var scenes: Dictionary[String, PackedScene] = {
		"coin": scene_of(Marker3D.new()), "weapon": scene_of(Path3D.new())
	}
	var world := yard({actors = [HERO, armed], pickups = [coin]}, [], {object_scenes = scenes})
	world.run("spawn_object('coin', ?)", [Vector3(-4, 0, 4)])
	for id: int in [2, 3]:
		world.run("damage(actor(?), 100)", [id])
	world.step(null, 2)
	var is_shown := func(node: Node3D) -> bool: return node.is_visible_in_tree()
	for type: String in ["Marker3D", "Path3D"]:
		equal(world.find_children("*", type, true, false).filter(is_shown).size(), 2)
	near(world.node_of("coin#1").position, Vector3(-4, 0, 4))


func test_a_projectile_has_a_node_while_it_flies() -> void:
	var world := yard({actors = [HERO.merged({weapon = "rocket_launcher"})]})
	world.projectile_scenes["rocket_launcher"] = scene_of(Marker3D.new())
	world.step(input({fire = true, aim = Vector2(90, -10)}), 3)
	var rocket: Node3D = world.find_children("*", "Marker3D", true, false)[0]
	var flying: Dictionary = world.projectiles()[0]
	# It leaves from beside the eye, toward what is under the crosshair.
	near(flying.velocity, Vector3.FORWARD.rotated(Vector3.RIGHT, deg_to_rad(-10)) * 25, 0.6)
	near(rocket.global_position, flying.position)
	near(-rocket.global_basis.z, flying.velocity.normalized())
	world.step(null, 60)
	check(rocket.is_queued_for_deletion())


func test_a_node_with_nothing_to_follow_says_so() -> void:
	var lost := actor_node({name = "lost", input = FpsInput.new()})
	var world := yard({props = [{name = "lost", position = [5, 5, 0]}]}, [lost])
	print('expected: WARNING: fpssim: %s finds no "lost" to follow' % lost.get_path())
	world.advance(0.1)
	equal([lost.visible, world.info().tick], [false, 6])
	var late: FpsObject = with(FpsObject.new(), {declares = "prop"})
	world.add_child(late)
	var advice := "declares its object at the world's next start"
	print("expected: WARNING: fpssim: %s %s" % [late.get_path(), advice])
	var stray := actor_node({name = "stray"})
	add_child(stray)
	var cause := "has no FpsWorld above it, and its world is not set"
	print("expected: ERROR: fpssim: %s %s" % [stray.get_path(), cause])
