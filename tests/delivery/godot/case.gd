extends Node3D
## What the cases share. A failed check is a Godot error, and test_godot.py allows only those that
## `refused` has announced.

var checks := 0


func check(is_true: bool, detail: Variant = "") -> void:
	checks += 1
	if not is_true:
		push_error("check failed: ", detail)


func equal(actual: Variant, expected: Variant) -> void:
	check(typeof(actual) == typeof(expected) and actual == expected, [actual, expected])


## For numbers and Vector3s.
func near(actual: Variant, expected: Variant, tolerance := 0.001) -> void:
	var error: Variant = actual - expected
	check((error.length() if error is Vector3 else absf(error)) <= tolerance, [actual, expected])


## The last call has failed with a message that holds the cause.
func refused(world: FpsWorld, cause: String) -> void:
	check(cause in world.last_error, [world.last_error, cause])
	print("expected: ERROR: fpssim: ", world.last_error)
	world.last_error = ""


## A started world that only the case advances.
func world_of(properties: Dictionary, children := []) -> FpsWorld:
	var world: FpsWorld = with(FpsWorld.new(), {auto_advance = false}.merged(properties, true))
	for child: Node in children:
		world.add_child(child)
	add_child(world)
	return world


## On a floor of 40 by 40 m, with a hero at the origin who faces +X.
func yard(keys := {}, children := [], properties := {}) -> FpsWorld:
	var scenario := {
		level = {boxes = [{"min": [-20, -20, -1], "max": [20, 20, 0]}]},
		actors = [{name = "hero", archetype = "player"}],
		rules = {mode = "sandbox"},
	}
	var text := JSON.stringify(scenario.merged(keys, true))
	return world_of(properties.merged({scenario_json = text}), children)


func input(fields: Dictionary) -> FpsInput:
	return with(FpsInput.new(), fields)


func scene_of(node: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func with(object: Object, properties: Dictionary) -> Variant:
	for key: String in properties:
		assert(key in object, key)
		object.set(key, properties[key])
	return object
