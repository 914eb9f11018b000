class_name FpsActor
extends FpsFollower
## A node at the feet of an actor, whose -Z is the way that the actor faces.

const Literals := preload("internal/literals.gd")

## By default, the node's own name.
@export var actor_name := ""
## With one, the node declares its actor, which starts where the node stands and is removed when
## the node is freed. Without, it follows an actor that the scenario has.
@export var archetype := ""
## It is kept at the actor's eye, and looks where the actor does.
@export var camera: Node3D

## Drives the actor on each frame. While it is null, the actor's script or brain does.
var input: FpsInput


func _notification(what: int) -> void:
	if not _declared_list() or not is_instance_valid(world) or not world.is_started():
		return
	if what == NOTIFICATION_POST_ENTER_TREE and id == 0:
		_spawn_late()
	elif what == NOTIFICATION_PREDELETE and id != 0 and world.is_inside_tree():
		world._remove_if_there(actor_name)


## See [method FpsWorld.actor].
func state() -> Dictionary:
	return world.actor(self)


## See [method FpsWorld.hud].
func hud() -> Dictionary:
	return world.hud(self)


func _spawn_late() -> void:
	var options := {"name": actor_name}
	options.merge(parameters)
	id = world.spawn(archetype, _home_transform(), options)


func _follow(pose: Dictionary) -> void:
	super(pose if pose.get("kind") == "actor" else {})
	if is_instance_valid(camera) and id != 0:
		camera.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
		camera.global_transform = pose.camera


func _followed() -> String:
	return actor_name


func _set_followed(followed: String) -> void:
	actor_name = followed


func _declared_list() -> String:
	return "actors" if archetype and not _is_made else ""


func _declared_entry() -> Dictionary:
	var home := _home_transform()
	return {
		"name": actor_name,
		"archetype": archetype,
		"position": Literals.point(home.origin),
		"yaw": Literals.yaw(home.basis),
		"pitch": Literals.pitch(home.basis),
	}
