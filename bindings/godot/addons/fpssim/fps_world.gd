# gdlint: disable=max-public-methods
class_name FpsWorld
extends FpsEventSource
## A game of fpssim. Positions and directions are global, in Godot's axes.
##
## An actor is given by its [FpsActor], its name or its id. A call that fails reports a Godot
## error, leaves the message in [member last_error], and returns FAILED or an empty value.

## After each [method start] and [method reset].
signal started
## After every tick, with its events. An edit made here does not depend on the frame rate.
signal after_tick(events: Array)

const ALL_LAYERS := 0xFFFFFFFF

const LevelMeshes := preload("internal/level_meshes.gd")
const Literals := preload("internal/literals.gd")
const ScenarioSource := preload("internal/scenario_source.gd")
const Stage := preload("internal/stage.gd")

## The path of a scenario or of a compiled one, or a bundled name such as "arena".
@export_file("*.json", "*.fpsm") var scenario := ""
## A scenario's text, in place of [member scenario]. With neither, the game is a sandbox.
@export_multiline var scenario_json := ""
## The meshes of this node and of those below it are added to the scenario's level.
@export var level: Node
@export var seed := 0

@export_group("Time")
## Whether it calls [method start] when it becomes ready.
@export var auto_start := true
## Whether it calls [method advance] on each frame.
@export var auto_advance := true
## In one frame, so that a stall is not caught up on.
@export_range(1, 1000) var max_ticks := 15

@export_group("Scenes")
## For actors that have no node, by archetype. In all three, "*" stands for any other.
@export var actor_scenes: Dictionary[String, PackedScene] = {}
## For objects that have no node, by name, by kind of pickup or zone, or by kind.
@export var object_scenes: Dictionary[String, PackedScene] = {}
## By weapon.
@export var projectile_scenes: Dictionary[String, PackedScene] = {}
## Whether what has no scene is drawn as a plain shape.
@export var placeholders := true

## The message of the latest call that failed.
var last_error := ""

var _core := FpsCore.new()
var _stage := Stage.new(self, _core)
var _is_started := false


# Unlike _ready and _process, this still runs when a script that extends the class has its own.
func _notification(what: int) -> void:
	if what == NOTIFICATION_POST_ENTER_TREE and not is_node_ready():
		# After the scripts that set this frame's inputs.
		process_priority = process_priority if process_priority != 0 else 1
		set_process_internal(true)
		if auto_start:
			start()
	elif what == NOTIFICATION_INTERNAL_PROCESS and auto_advance and _is_started:
		advance(get_process_delta_time())


## Compiles the scenario with the level's meshes and the nodes that declare things, and begins a
## game. If that fails, the earlier game goes on.
func start() -> Error:
	if not is_inside_tree():
		return _fail("a world must be in the scene tree to start")
	var source := ScenarioSource.new(scenario, scenario_json)
	source.add(_stage.declarations(), _core)
	var meshes := LevelMeshes.new(level)
	if source.error or meshes.error:
		return _fail(source.error if source.error else meshes.error)
	if not _core.start(source.content, source.folder, meshes.meshes, seed, max_ticks):
		return _fail(source.error_prefix + _core.error())
	_is_started = true
	for note: String in _core.notes():
		push_warning("fpssim: " + note)
	_begin_game()
	return OK


func is_started() -> bool:
	return _is_started


## Begins again without compiling. With no seed, the next follows from the last. Of a list of
## levels, the seed picks one unless it is given.
func reset(new_seed: Variant = null, level_index := -1) -> Error:
	if _status(_core.reset(new_seed, level_index)) != OK:
		return FAILED
	_begin_game()
	return OK


## Lets time pass, in as many ticks as are due, with each [member FpsActor.input]. Returns the
## events, which it has also emitted.
func advance(seconds: float) -> Array:
	var inputs := {}
	for node in _stage.driven_actors():
		inputs[node.id] = node.input
	var events: Array = _checked(_core.advance(seconds, inputs, after_tick.emit), [])
	for input: FpsInput in inputs.values():
		input.spend()
	return _present(events)


## Plays whole ticks. [param inputs] is an [FpsInput] for the first player, or a Dictionary of them
## by actor; the nodes' own are not used. Returns the events, which it has also emitted.
func step(inputs: Variant = null, ticks := 1) -> Array:
	return _present(_checked(_core.step(inputs, ticks, after_tick.emit), []))


## Sixteen hexadecimal digits that cover all that the future depends on.
func hash() -> String:
	return _checked(_core.hash(), "")


## The tick, time, round, status, end_reason, winner, scores, rounds_won, seed and level.
func info() -> Dictionary:
	return _checked(_core.info(), {})


## An actor's fields, as the last tick left them.
func actor(who: Variant) -> Dictionary:
	return _checked(_core.actor(who), {})


## The living ones.
func actors() -> Array:
	return all_actors().filter(func(each: Dictionary) -> bool: return each.alive)


func all_actors() -> Array:
	return _checked(_core.actors(), [])


## By name.
func objects() -> Dictionary:
	var by_name := {}
	for object: Dictionary in _checked(_core.objects(), []):
		by_name[object.name] = object
	return by_name


func projectiles() -> Array:
	return _checked(_core.projectiles(), [])


## What a head-up display shows for that actor.
func hud(who: Variant) -> Dictionary:
	return _checked(_core.hud(who), {})


## The node that follows the actor or object of that name, or null.
func node_of(followed: String) -> FpsFollower:
	if _is_started and _stage.nodes_of(followed).is_empty():
		_stage.update()
	return _stage.nodes_of(followed).pop_front()


## The first thing along the ray, or an empty Dictionary. It passes through the actor to ignore.
func raycast(
	origin: Vector3,
	direction: Vector3,
	max_distance := INF,
	mask := ALL_LAYERS,
	ignore: Variant = null
) -> Dictionary:
	return _checked(_core.raycast(origin, direction, max_distance, mask, ignore), {})


func variables() -> Dictionary:
	return _checked(_core.variables(), {})


func team_variables(team: int) -> Dictionary:
	return _checked(_core.team_variables(team), {})


## Of the world, unless an actor or a team is given.
func set_variable(
	variable: String, value: float, who: Variant = null, team: Variant = null
) -> Error:
	return _status(_core.set_variable(variable, value, who, team))


## Makes any edit. Each "?" stands for the next of the values, which may be nodes and Vector3s:
## [code]run("push(?, ?)", [hero, Vector3.UP * 5])[/code].
func run(statement: String, values := []) -> Error:
	var text: Variant = _with_values(statement, values)
	return FAILED if text == null else _status(_core.run(text))


## The value of an expression, with values as in [method run]. It is NAN if that fails.
func evaluate(expression: String, values := []) -> float:
	var text: Variant = _with_values(expression, values)
	return NAN if text == null else _checked(_core.evaluate(text), NAN)


## Adds an actor and returns its id, or 0. The place is a Transform3D, a Vector3, "random" or
## "spawn". The options are name, team (null for a team of one) and velocity.
func spawn(archetype: String, place: Variant, options := {}) -> int:
	for key: Variant in options:
		if key not in ["name", "team", "velocity"]:
			_fail('a spawned actor takes a name, a team and a velocity, but no "%s"' % [key])
			return 0
	var placement := Literals.placement(place, options.get("velocity", Vector3.ZERO))
	var team: Variant = options.get("team", "archetype")
	return _checked(_core.spawn(archetype, options.get("name"), team, placement), 0)


## To a place as in [method spawn]. Only a Transform3D or a spawn point turns the actor.
func teleport(who: Variant, place: Variant, velocity := Vector3.ZERO) -> Error:
	return _status(_core.teleport(who, Literals.placement(place, velocity)))


## A save game, which other machines and later versions can read.
func snapshot() -> PackedByteArray:
	return _checked(_core.snapshot(), PackedByteArray())


func restore(bytes: PackedByteArray) -> Error:
	if _status(_core.restore(bytes)) != OK:
		return FAILED
	_stage.update_level()
	_stage.update()
	return OK


## Writes a replay, such as "user://match.fpsr", until [method stop_recording], the next
## [method start], or the end of this node.
func record(path: String, track := true) -> Error:
	return _status(_core.record(ScenarioSource.os_path(path), track))


func stop_recording() -> Error:
	return _status(_core.stop_recording())


func _begin_game() -> void:
	_stage.clear()
	_stage.update_level()
	_stage.update()
	for node in _stage.followers:
		if node.id == 0 and not node._declared_list():
			push_warning('fpssim: %s finds no "%s" to follow' % [node.get_path(), node._followed()])
	started.emit()


func _present(events: Array) -> Array:
	if _is_started:
		_stage.update()
	for event: Dictionary in events:
		var nodes: Array = _stage.nodes_of(event.actor)
		if event.object != event.actor:
			nodes.append_array(_stage.nodes_of(event.object))
		for node: Variant in [self] + nodes:
			if is_instance_valid(node):
				node._emit_event(event)
	return events


func _remove_if_there(actor_name: String) -> void:
	_core.run("remove(%s)" % Literals.literal(actor_name))


# Null after it has reported a failure.
func _with_values(text: String, values: Array) -> Variant:
	if values.is_empty():
		return text
	var parts := text.split("?")
	if parts.size() != values.size() + 1:
		_fail('"%s" has %d "?" for %d values' % [text, parts.size() - 1, values.size()])
		return null
	var whole := parts[0]
	for i in values.size():
		var literal := Literals.literal(values[i])
		if not literal:
			_fail("a statement cannot hold this " + type_string(typeof(values[i])))
			return null
		whole += literal + parts[i + 1]
	return whole


func _checked(result: Variant, otherwise: Variant) -> Variant:
	if result != null:
		return result
	_fail(_core.error())
	return otherwise


func _status(result: Variant) -> Error:
	return OK if result else _fail(_core.error())


func _fail(message: String) -> Error:
	last_error = message
	push_error("fpssim: " + message)
	return FAILED
