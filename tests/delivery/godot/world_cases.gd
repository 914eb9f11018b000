extends "case.gd"
## A world's own calls. The cases that print are judged by test_godot.py.

const VARIABLES := {world = {alarm = 1}, team = {banked = 2}, actor = {coins = 3}}


func print_scripted_game() -> void:
	var world := world_of({scenario = "arena"})
	for tick in 300:
		world.step(input({forward = 1.0, turn_left = 0.5, fire = tick % 20 == 0}))
	print(world.hash())


## The same game through a node and the stepper, in frames of uneven length.
func print_scripted_game_in_frames() -> void:
	var hero: FpsActor = with(FpsActor.new(), {name = "hero", input = input({forward = 1.0})})
	var world := world_of({scenario = "arena"}, [hero])
	for tick in 300:
		hero.input.fire = tick % 20 == 0
		for share: float in [0.125, 0.875] if tick % 3 else [0.5, 0.25, 0.25]:
			hero.input.turn_left = 0.5 * share
			world.advance(share / 60)
	print(world.hash())


## Takes a scenario and a number of ticks.
func print_records() -> void:
	var words := OS.get_cmdline_user_args()
	var world := world_of({scenario = words[2], seed = -2})
	var records := {events = world.step(null, int(words[3])), hud = [world.hud(1)]}
	records.merge({actors = world.all_actors(), projectiles = world.projectiles()})
	records.merge({objects = world.objects().values(), info = [world.info()]})
	for list: Array in records.values():
		for record: Dictionary in list:
			for key: String in record:
				if record[key] is Vector3:
					record[key] = [record[key].x, record[key].y, record[key].z]
	print(JSON.stringify(records, "", false, true))


func print_signals() -> void:
	for each in world_of({scenario = "arena"}).get_signal_list():
		print(each.name)


func test_edits_and_variables() -> void:
	var world := yard({variables = VARIABLES})
	var hero := world.node_of("hero")
	equal(world.set_variable("alarm", 5), OK)
	world.set_variable("coins", 6, hero)
	world.run("team(?).banked -= ?", [0, -0.1])
	equal([world.variables(), hero.state().variables], [{"alarm": 5.0}, {"coins": 6.0}])
	equal(world.team_variables(0), {"banked": 2 + 0.1})
	world.set_variable("banked", 7, null, 0)
	equal(world.evaluate("alarm + ?.coins + team(0).banked", [hero]), 18.0)
	world.teleport(hero, Vector3(1, 5, 2), Vector3(0, 0, 1))
	world.run("push(?, ?)", [hero, Vector3(3, 4, 0)])
	equal([hero.state().position, hero.state().velocity], [Vector3(1, 5, 2), Vector3(3, 4, 1)])
	equal(world.evaluate("distance(?, ?)", [hero, Vector3(1, 5, -1)]), 3.0)
	var signals := []
	world.on_signal.connect(signals.append)
	world.run("signal(?, amount=?)", ["it's a \\ ü?", 1e-7])
	world.step()
	equal(signals[0].name, "it's a \\ ü?")
	near(signals[0].amount, 1e-7, 1e-13)


func test_a_rule_in_after_tick_does_not_depend_on_the_frame_rate() -> void:
	var hashes := {}
	for rate: int in [20, 60, 144]:
		var world := world_of({scenario = "arena"})
		world.after_tick.connect(
			func(events: Array) -> void:
				for event: Dictionary in events:
					if event.kind == "shot":
						world.run("push(?, ?)", [event.actor, -event.normal])
		)
		for frame in 5 * rate:
			world.advance(1.0 / rate)
		hashes[world.hash()] = true
	var plain := world_of({scenario = "arena"})
	plain.step(null, 300)
	equal([hashes.size(), plain.hash() in hashes], [1, false])


func test_a_snapshot_restores_into_another_world_and_a_seed_repeats() -> void:
	var world := world_of({scenario = "duel", seed = 4})
	var first := world.hash()
	world.step(null, 100)
	var other := world_of({scenario = "duel", seed = 5})
	check(other.hash() != first)
	equal(other.restore(world.snapshot()), OK)
	equal(other.step(null, 200), world.step(null, 200))
	equal(other.hash(), world.hash())
	other.reset(4)
	equal(other.hash(), first)


func test_a_bad_scenario_is_named_and_the_earlier_game_goes_on() -> void:
	var world := world_of({scenario = "arena"})
	world.step(null, 5)
	var causes := {
		"arnea": 'did you mean "arena"',
		"res://missing.json": "res://missing.json: File not found",
		"res://project.godot": "res://project.godot: line 1",
	}
	for path: String in causes:
		world.scenario = path
		equal(world.start(), FAILED)
		refused(world, causes[path])
	world.scenario_json = '{"actors": [],\n "levle": {}}'
	world.start()
	refused(world, "not both")
	world.scenario = ""
	world.add_child(with(FpsActor.new(), {name = "ghost", archetype = "gohst"}))
	refused(world, 'did you mean "ghost"')
	world.start()
	refused(world, 'did you mean "level"')
	equal(world.info().tick, 5)


func test_a_bad_call_is_named_and_changes_nothing() -> void:
	var world := yard()
	var before := world.hash()
	var freed := FpsActor.new()
	freed.free()
	var calls := [
		["actor", ["heor"], 'did you mean "hero"'],
		["actor", [-1], "out of range"],
		["hud", [1.5], "expected int, not float"],
		["hud", [self], 'has no "actor_name"'],
		["hud", [freed], 'has no "actor_name"'],
		["step", [input({forward = NAN})], "forward"],
		["step", [input({weapon_slot = -1})], "weapon_slot"],
		["step", [input({aim = 3})], "aim"],
		["step", [{hero = 3}], "FpsInput"],
		["step", [3], "FpsInput"],
		["step", [null, -1], "ticks"],
		["advance", [-1], "seconds"],
		["run", ["heal('hero')"], "heal"],
		["run", ["heal(?, ?)", ["hero"]], '2 "?" for 1 values'],
		["run", ["heal('hero', ?)", [Color.RED]], "Color"],
		["evaluate", ["1 / 0"], "zero"],
		["raycast", [Vector3.ZERO, Vector3.ZERO], "direction"],
		["spawn", ["robot", "nowhere"], '"nowhere"'],
		["spawn", ["robot", Vector3.ONE, {tema = 1}], '"tema"'],
		["teleport", ["hero", Vector2.ONE], "Vector2"],
		["teleport", ["hero", Vector3.INF], "position"],
		["set_variable", ["alarm", 1], "alarm"],
		["restore", [PackedByteArray()], "snapshot"],
		["restore", [world_of({scenario = "arena"}).snapshot()], "snapshot"],
		["reset", [0, 3], "level"],
		["record", ["res://project.godot"], "project.godot"],
	]
	for each: Array in calls:
		world.callv(each[0], each[1])
		refused(world, each[2])
		equal(world.hash(), before)


func test_a_world_that_has_not_started_says_so() -> void:
	var world := world_of({auto_start = false})
	for method in ["step", "hash", "info", "actors", "objects", "reset", "snapshot", "variables"]:
		world.call(method)
		refused(world, "has not started")
	remove_child(world)
	world.start()
	refused(world, "must be in the scene tree")
	world.free()


func test_after_tick_cannot_replace_the_game_that_it_is_in() -> void:
	var world := yard()
	var calls := {start = [], reset = [], step = [], advance = [1], restore = [world.snapshot()]}
	world.after_tick.connect(
		func(_events: Array) -> void:
			for method: String in calls:
				world.callv(method, calls[method])
				refused(world, method + " cannot be called from after_tick")
	)
	world.advance(2.0 / 60)
	world.step()
	equal(world.info().tick, 3)
