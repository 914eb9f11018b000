## Keeps a world's nodes where the simulation has things, and makes nodes for those that have none.

const Placeholders := preload("placeholders.gd")

## Those that the user put into the tree.
var followers: Array[FpsFollower] = []

var _world: FpsWorld
var _core: FpsCore
# The user may free any of these nodes, so the dictionaries have no types. Null means no scene.
var _made := {}
var _projectiles := {}
var _level_node: Node3D
var _level_index := -1
# Holds what is made, in global coordinates.
var _parent: Node3D


func _init(world: FpsWorld, core: FpsCore) -> void:
	_world = world
	_core = core


## Drops all that was made, for a new game.
func clear() -> void:
	if is_instance_valid(_parent):
		_parent.hide()
		_parent.queue_free()
	_parent = Node3D.new()
	_parent.top_level = true
	_parent.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_parent.add_to_group("fps_exclude")
	_world.add_child(_parent)
	_made = {}
	_projectiles = {}
	_level_node = null
	_level_index = -1


func update() -> void:
	if not _world.is_inside_tree():
		return
	var poses: Dictionary = _core.poses()
	var followed := {}
	for follower in followers:
		follower._follow(poses.get(follower._followed(), {}))
		followed[follower._followed()] = true
	for name: String in _made.keys():
		_update_made(name, {} if name in followed else poses.get(name, {}))
	for name: String in poses:
		if name not in followed and name not in _made:
			_make(name, poses[name])
	_update_projectiles()


## Draws the scenario's own level, unless the scene has one.
func update_level() -> void:
	var index: int = _core.info().level
	if _world.level or not _world.placeholders or index == _level_index:
		return
	if is_instance_valid(_level_node):
		_level_node.queue_free()
	_level_index = index
	_level_node = Placeholders.for_triangles(_core.level_corners(), Color.GRAY)
	_parent.add_child(_level_node)


## The entries that nodes add to the scenario, by the key of their list.
func declarations() -> Dictionary:
	var lists := {}
	for follower in followers:
		if follower._declared_list():
			var entry := follower._declared_entry().merged(follower.parameters, true)
			lists.get_or_add(follower._declared_list(), []).append(entry)
	return lists


func driven_actors() -> Array:
	return (_made.values() + followers).filter(
		func(node: Variant) -> bool:
			return is_instance_valid(node) and node is FpsActor and node.input and node.id != 0
	)


func nodes_of(name: Variant) -> Array[FpsFollower]:
	var nodes: Array[FpsFollower] = []
	for follower in followers:
		if follower._followed() == name:
			nodes.append(follower)
	if is_instance_valid(_made.get(name)):
		nodes.append(_made[name])
	return nodes


# A node outlasts its actor by one update, so that it still hears of the death.
func _update_made(name: String, pose: Dictionary) -> void:
	var node: Variant = _made[name]
	if is_instance_valid(node) and (pose or node.id != 0):
		node._follow(pose)
	elif not pose:
		_made.erase(name)
		if is_instance_valid(node):
			node.queue_free()


func _make(name: String, pose: Dictionary) -> void:
	var node := _actor_node(pose.id) if pose.kind == "actor" else _object_node(pose.id)
	_made[name] = node
	if node == null:
		return
	node._is_made = true
	node._home = node.transform
	node._set_followed(name)
	node.name = name
	node.world = _world
	# Its _ready may well ask where it is.
	node.id = pose.id
	node.transform = pose.transform.scaled_local(node.scale)
	_parent.add_child(node)
	node._follow(pose)


func _actor_node(id: int) -> FpsFollower:
	var actor: Dictionary = _core.actor(id)
	var node := _instantiate(_world.actor_scenes, [actor.archetype])
	if node == null and _world.placeholders:
		node = Placeholders.for_actor(actor)
	return node if node == null or node is FpsActor else _holding(FpsActor.new(), node)


func _object_node(id: int) -> FpsFollower:
	var object: Dictionary = _core.object(id)
	var original: String = object.name.get_slice("#", 0)
	var keys := [object.name, original, object.pickup_kind, object.zone_kind, object.kind]
	var node := _instantiate(_world.object_scenes, keys)
	if node == null and _world.placeholders:
		node = Placeholders.for_object(object, _core.object_corners(id))
	return node if node == null or node is FpsObject else _holding(FpsObject.new(), node)


func _update_projectiles() -> void:
	var earlier := _projectiles
	_projectiles = {}
	for projectile: Dictionary in _core.drawn_projectiles():
		# After a restore, an id may come again for another weapon.
		var key := [projectile.id, projectile.weapon]
		var node: Variant = earlier[key] if key in earlier else _projectile_node(projectile)
		earlier.erase(key)
		_projectiles[key] = node
		if is_instance_valid(node):
			_place_projectile(node, projectile)
	for node: Variant in earlier.values():
		if is_instance_valid(node):
			node.hide()
			node.queue_free()


func _projectile_node(projectile: Dictionary) -> Node3D:
	var node := _instantiate(_world.projectile_scenes, [projectile.weapon])
	if node == null and _world.placeholders:
		node = Placeholders.for_projectile()
	if node:
		_place_projectile(node, projectile)
		_parent.add_child(node)
	return node


static func _place_projectile(node: Node3D, projectile: Dictionary) -> void:
	node.position = projectile.position
	var way: Vector3 = projectile.velocity.normalized()
	if way:
		var up := Vector3.UP if absf(way.y) < 0.999 else Vector3.BACK
		node.quaternion = Basis.looking_at(way, up).get_rotation_quaternion()


# Of the first key that has a scene, or else of "*".
static func _instantiate(scenes: Dictionary, keys: Array) -> Node3D:
	for key: Variant in keys + ["*"]:
		if key == null or scenes.get(key) == null:
			continue
		var node: Node = scenes[key].instantiate()
		if node is Node3D:
			return node
		push_error('fpssim: the root of the scene for "%s" is not a Node3D' % key)
		node.free()
	return null


static func _holding(follower: FpsFollower, child: Node3D) -> FpsFollower:
	follower.add_child(child)
	return follower
