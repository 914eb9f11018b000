extends "case.gd"
## A level from a scene's meshes.

const RADIUS := 0.3


func box(size: Vector3, properties := {}) -> MeshInstance3D:
	var mesh: Mesh = with(BoxMesh.new(), {size = size})
	return with(MeshInstance3D.new(), properties.merged({mesh = mesh}))


## With a floor, and a hero who faces -Z unless told otherwise.
func world_in(parts: Array, hero := {}, properties := {}) -> FpsWorld:
	var level := Node3D.new()
	level.add_child(box(Vector3(60, 1, 60), {position = Vector3.DOWN / 2}))
	for part: Node in parts:
		level.add_child(part)
	add_child(level)
	var node: FpsActor = with(FpsActor.new(), hero.merged({name = "hero", archetype = "player"}))
	return world_of(properties.merged({level = level}), [node])


func walk(world: FpsWorld) -> Vector3:
	world.step(input({forward = 1.0}), 400)
	return world.node_of("hero").global_position


func distance_ahead(world: FpsWorld, x := 0.0, mask := FpsWorld.ALL_LAYERS) -> float:
	return world.raycast(Vector3(x, 1, 0), Vector3.FORWARD, INF, mask, "hero").get("distance", -1.0)


func test_a_moved_wall_blocks() -> void:
	var world := world_in([box(Vector3(4, 4, 1), {position = Vector3(1, 2, -6)})])
	near(walk(world), Vector3(0, 0, -5.5 + RADIUS), 0.02)
	near(distance_ahead(world, 2.9), 5.5)
	near(distance_ahead(world, -1.1), -1.0)


func test_a_rotated_and_scaled_wall_blocks() -> void:
	var basis := Basis(Vector3.UP, PI / 6).scaled_local(Vector3(8, 4, 2))
	var world := world_in([box(Vector3.ONE, {basis = basis, position = Vector3(0, 2, -6)})])
	var normal := Vector3(sin(PI / 6), 0, cos(PI / 6))
	for x: float in [-2, 0, 2]:
		near(distance_ahead(world, x), 6 - (1 - x * normal.x) / normal.z)
	near(world.raycast(Vector3(0, 1, -1), Vector3.FORWARD).normal, normal)
	world.step(input({forward = 1.0}), 75)
	near((world.actor("hero").position - Vector3(0, 0, -6)).dot(normal), 1 + RADIUS, 0.02)


func test_a_mirrored_parent_moves_its_wall_to_the_other_side() -> void:
	var parent: Node3D = with(Node3D.new(), {scale = Vector3(-2, 1, 1), position = Vector3.FORWARD})
	parent.add_child(box(Vector3(1, 4, 1), {position = Vector3(2, 2, -5)}))
	var world := world_in([parent], {position = Vector3(-4, 0, 0)})
	near(walk(world), Vector3(-4, 0, -5.5 + RADIUS), 0.02)
	for x: float in [-5.1, -2.9, 4]:
		near(distance_ahead(world, x), -1.0)


func test_a_mirrored_ramp_is_climbed() -> void:
	var prism: Mesh = with(PrismMesh.new(), {size = Vector3(8, 2, 4), left_to_right = 0.0})
	var place := {mesh = prism, position = Vector3(6, 1, 0), scale = Vector3(-1, 1, 1)}
	var world := world_in([with(MeshInstance3D.new(), place)], {rotation = Vector3(0, -PI / 2, 0)})
	world.step(input({forward = 1.0}), 90)
	var at: Vector3 = world.actor("hero").position
	check(at.x > 4, at)
	near(at.y, (at.x - 2) / 4, 0.03)


func test_a_box_is_solid_and_one_turned_inside_out_is_a_room() -> void:
	for mirror: float in [1, -1]:
		for is_room: bool in [false, true]:
			var place := {position = Vector3(0, 1.5, 0), scale = Vector3(mirror, 1, 1)}
			var block := box(Vector3(3, 4, 3), place)
			block.mesh.flip_faces = is_room
			equal(world_in([block]).actor("hero").position.length() < 0.1, is_room)


func test_csg_is_cut_before_it_is_taken() -> void:
	var wall: Node = with(CSGBox3D.new(), {size = Vector3(10, 6, 1), position = Vector3(0, 2, -4)})
	var door := {size = Vector3(2, 5, 2), operation = CSGShape3D.OPERATION_SUBTRACTION}
	wall.add_child(with(CSGBox3D.new(), door))
	var world := world_in([wall])
	near(distance_ahead(world, 1.1), 3.5)
	check(walk(world).z < -10)


func test_a_grid_map_and_a_strip_are_taken_and_lines_are_not() -> void:
	var grid: GridMap = with(GridMap.new(), {mesh_library = MeshLibrary.new()})
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, with(BoxMesh.new(), {size = Vector3(2, 2, 2)}))
	grid.set_cell_item(Vector3i(2, 0, -3), 0)
	grid.position.z = -1
	var mesh := ArrayMesh.new()
	for primitive: int in [Mesh.PRIMITIVE_LINES, Mesh.PRIMITIVE_TRIANGLE_STRIP]:
		var z := -primitive
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(
			[Vector3(-2, 0, z), Vector3(-2, 2, z), Vector3(2, 0, z), Vector3(2, 2, z)]
		)
		mesh.add_surface_from_arrays(primitive, arrays)
	var world := world_in([grid, with(MeshInstance3D.new(), {mesh = mesh})])
	near(distance_ahead(world, 5), 5.0)
	for x: float in [-1, 1]:
		near(distance_ahead(world, x), Mesh.PRIMITIVE_TRIANGLE_STRIP)


func test_groups_and_layers() -> void:
	var walls := [2, 4, 6, 8].map(
		func(z: int) -> Node: return box(Vector3(9, 4, 1), {position = Vector3(0, 2, -z)})
	)
	walls[0].add_to_group("fps_exclude")
	walls[1].add_to_group("fps_clip")
	walls[1].hide()
	walls[2].set_meta("fps_layers", 2)
	var world := world_in(walls)
	near(distance_ahead(world), 5.5)
	near(distance_ahead(world, 0, 1), 7.5)
	near(walk(world).z, -3.5 + RADIUS, 0.02)


func test_what_moves_is_no_part_of_a_level_that_holds_it() -> void:
	add_child(box(Vector3(60, 1, 60), {position = Vector3.DOWN / 2}))
	var hero: FpsActor = with(FpsActor.new(), {name = "hero", archetype = "player"})
	hero.add_child(box(Vector3.ONE, {position = Vector3(0, 1, -3)}))
	var robot := '{"actors": [{"archetype": "robot", "position": [5, 9, 0]}]}'
	var world := world_of({level = self, scenario_json = robot}, [hero])
	equal(world.start(), OK)
	near(distance_ahead(world), -1.0)
	equal(world.raycast(Vector3(5, 1, 0), Vector3.FORWARD).actor, "robot")
	world.teleport("robot", Vector3(9, 0, 9))
	near(distance_ahead(world, 5), -1.0)


func test_a_brain_finds_its_way_round_a_mesh() -> void:
	var wall := box(Vector3(10, 4, 1), {position = Vector3(0, 2, -3)})
	var world := world_in([wall], {archetype = "bot"})
	world.run("order(?, 'go_to', ?)", [world.node_of("hero"), Vector3(0, 0, -7)])
	var arrivals := []
	world.on_arrive.connect(arrivals.append)
	while arrivals.is_empty() and world.info().tick < 600:
		world.step()
	near(world.actor("hero").position, Vector3(0, 0, -7), 0.6)


func test_a_bad_level_is_named() -> void:
	var empty: Node = with(Node3D.new(), {name = "Empty"})
	var world := world_of({level = empty})
	refused(world, "Empty is not in the scene tree")
	add_child(empty)
	world.start()
	refused(world, "Empty has no triangles")
	var wall := box(Vector3.ONE, {name = "Wall"})
	wall.set_meta("fps_layers", "glass")
	refused(world_in([wall]), "Wall must be an int")
	refused(world_in([box(Vector3.ONE, {position = Vector3(1e6, 0, 0)})]), "level.meshes[1]")
