class_name FpsEventSource
extends Node3D
## A node with a signal for each kind of event.
##
## An [FpsWorld] emits every event, and an [FpsActor] or an [FpsObject] those that are about it.
## They come at the end of a frame's ticks, once the nodes have moved.

## Any event, just before the signal of its kind.
signal on_event(event: Dictionary)

signal on_shot(event: Dictionary)
signal on_hit(event: Dictionary)
signal on_damage(event: Dictionary)
signal on_death(event: Dictionary)
signal on_state(event: Dictionary)
signal on_spawn(event: Dictionary)
signal on_jump(event: Dictionary)
signal on_land(event: Dictionary)
signal on_pickup(event: Dictionary)
signal on_enter(event: Dictionary)
signal on_leave(event: Dictionary)
signal on_end(event: Dictionary)
signal on_full(event: Dictionary)
signal on_noise(event: Dictionary)
signal on_use(event: Dictionary)
signal on_arrive(event: Dictionary)
signal on_signal(event: Dictionary)
signal on_reward(event: Dictionary)
signal on_trigger(event: Dictionary)
signal on_trigger_error(event: Dictionary)
signal on_round(event: Dictionary)
signal on_flag_take(event: Dictionary)
signal on_flag_drop(event: Dictionary)
signal on_flag_return(event: Dictionary)
signal on_flag_capture(event: Dictionary)
signal on_bounce(event: Dictionary)


func _emit_event(event: Dictionary) -> void:
	on_event.emit(event)
	emit_signal("on_" + event.kind, event)
