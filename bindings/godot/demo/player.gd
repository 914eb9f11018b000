extends FpsActor
## Turns the keyboard and the mouse into the actor's input.

const KEYS := {
	"forward": KEY_W,
	"back": KEY_S,
	"left": KEY_A,
	"right": KEY_D,
	"jump": KEY_SPACE,
	"run": KEY_SHIFT,
	"crouch": KEY_C,
	"reload": KEY_R,
	"use": KEY_E,
}
const BUTTONS: Array[String] = ["jump", "run", "crouch", "fire", "reload", "use"]

## Degrees for each pixel.
@export var sensitivity := 0.12


func _ready() -> void:
	input = FpsInput.new()
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	for action: String in KEYS:
		var key := InputEventKey.new()
		key.physical_keycode = KEYS[action]
		_bind(action, key)
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	_bind("fire", click)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		input.turn_left -= event.screen_relative.x * sensitivity
		input.look_up -= event.screen_relative.y * sensitivity
	elif event is InputEventKey and event.pressed and event.physical_keycode in range(KEY_1, KEY_9):
		input.weapon_slot = event.physical_keycode - KEY_0


func _process(_delta: float) -> void:
	input.forward = Input.get_axis("back", "forward")
	input.right = Input.get_axis("left", "right")
	for button in BUTTONS:
		# The second test keeps a tap that began and ended within this frame.
		input.set(button, Input.is_action_pressed(button) or Input.is_action_just_pressed(button))


# An action that the project's Input Map has is left as it is.
static func _bind(action: String, event: InputEvent) -> void:
	if not InputMap.has_action(action):
		InputMap.add_action(action)
		InputMap.action_add_event(action, event)
