class_name FpsFollower
extends FpsEventSource
## What [FpsActor] and [FpsObject] share: the node moves with something in a world.

## By default, the nearest one above this node.
@export var world: FpsWorld
## Further keys of the entry that this node declares, as in a scenario file.
@export var parameters := {}
## Whether the node is hidden while its actor is dead or its object is not active.
@export var auto_hide := true

## That of its actor or object, or 0 while there is none.
var id := 0

# The global transform that the scene gave it, or null before it was first needed.
var _home: Variant = null
# True if the world made this node, which then declares nothing.
var _is_made := false


# Unlike _ready and its kin, this still runs when a script that extends the class has its own.
func _notification(what: int) -> void:
	if _is_made:
		return
	if what == NOTIFICATION_ENTER_TREE:
		_join_world()
	elif what == NOTIFICATION_EXIT_TREE and is_instance_valid(world):
		world._stage.followers.erase(self)


func _join_world() -> void:
	var above := get_parent()
	while world == null and above != null:
		world = above as FpsWorld
		above = above.get_parent()
	if world == null:
		push_error("fpssim: %s has no FpsWorld above it, and its world is not set" % get_path())
		return
	_set_followed(_followed() if _followed() else String(name))
	world._stage.followers.append(self)


func _home_transform() -> Transform3D:
	if _home == null:
		_home = global_transform
	return _home


# The pose is empty if there is nothing of this name now.
func _follow(pose: Dictionary) -> void:
	id = pose.get("id", 0)
	if auto_hide:
		visible = pose.get("shown", false)
	if pose:
		# The library has already interpolated.
		physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
		global_transform = pose.transform.scaled_local(_home_transform().basis.get_scale())


# The name of its actor or object.
func _followed() -> String:
	return ""


func _set_followed(_name: String) -> void:
	pass


# The scenario's list that it adds to, or "" if it only follows.
func _declared_list() -> String:
	return ""


func _declared_entry() -> Dictionary:
	return {}
