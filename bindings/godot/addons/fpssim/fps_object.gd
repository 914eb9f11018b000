class_name FpsObject
extends FpsFollower
## A node at the middle of the underside of a prop, a platform, a pickup or another object.

const Literals := preload("internal/literals.gd")

## By default, the node's own name.
@export var object_name := ""
## The kind of object that the node declares, at its own place, when the world starts. With
## "none", it follows one that the scenario has.
@export_enum("none", "prop", "pickup", "flag") var declares := "none"


func _notification(what: int) -> void:
	if what != NOTIFICATION_POST_ENTER_TREE or id != 0 or not _declared_list():
		return
	if is_instance_valid(world) and world.is_started():
		push_warning("fpssim: %s declares its object at the world's next start" % get_path())


func _follow(pose: Dictionary) -> void:
	super(pose if pose.get("kind") != "actor" else {})


func _followed() -> String:
	return object_name


func _set_followed(followed: String) -> void:
	object_name = followed


func _declared_list() -> String:
	return "" if declares == "none" or _is_made else declares + "s"


func _declared_entry() -> Dictionary:
	var home := _home_transform()
	var entry := {"name": object_name, "position": Literals.point(home.origin)}
	if declares == "prop" and parameters.get("shape", "box") == "box":
		entry.yaw = Literals.yaw(home.basis) - Literals.yaw(Basis())
	return entry
