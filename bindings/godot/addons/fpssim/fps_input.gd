class_name FpsInput
extends RefCounted
## An actor's controls. Buttons mean "held".

## From -1 to 1, as are [member right] and [member up], which is for flying.
var forward := 0.0
var right := 0.0
var up := 0.0
## Degrees, as is [member look_up].
var turn_left := 0.0
var look_up := 0.0
## Null, or a Vector2 of the yaw and the pitch to look along.
var aim: Variant = null
var jump := false
var run := false
var crouch := false
var fire := false
var reload := false
var use := false
## Counted from 1; 0 keeps the weapon in hand.
var weapon_slot := 0
## Held buttons count as pressed anew.
var fresh := false
## Null, or a global Vector3 of metres to move in place of the three axes, as for root motion.
var displacement: Variant = null
## Lag compensation: an instant shot meets the others where they were this many ticks ago.
var lag := 0.0


## Clears what is meant for one frame only.
func spend() -> void:
	turn_left = 0
	look_up = 0
	aim = null
	displacement = null
	weapon_slot = 0
	fresh = false
