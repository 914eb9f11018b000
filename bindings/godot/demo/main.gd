extends Node3D
## The demo's display and effects, and its keys for saving and starting again.

const HELP := "WASD, mouse and Space. E opens the gate. 1 and 2 pick a weapon. F5 saves, F9 loads."
const RESULTS := {"won": "You have won.", "lost": "You have lost.", "draw": "Nobody is left."}
const REPLAY := "user://demo.fpsr"

var _saved := PackedByteArray()

@onready var world: FpsWorld = $World
@onready var player: FpsActor = $World/Player


func _ready() -> void:
	world.record(REPLAY)
	world.on_hit.connect(_show_spark)
	player.on_damage.connect(_flash.bind(Color(1, 0, 0, 0.35)))
	player.on_pickup.connect(_flash.bind(Color(0, 1, 0, 0.2)))


func _process(_delta: float) -> void:
	var hud := player.hud()
	var rounds := "" if hud.ammo == null else " %d" % hud.ammo
	var values := [hud.health, hud.weapon, rounds, hud.enemies_left]
	$Hud/Status.text = "health %d     %s%s     enemies %d" % values
	$Hud/Crosshair.modulate = Color.WHITE if hud.crosshair_actor == null else Color.RED
	var status: String = world.info().status
	$Hud/Message.text = HELP if status == "playing" else RESULTS[status] + " Enter restarts."


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match event.keycode:
		KEY_F5:
			_saved = world.snapshot()
		KEY_F9 when _saved:
			world.restore(_saved)
		KEY_ENTER:
			world.reset()
		KEY_ESCAPE:
			print("The replay is ", ProjectSettings.globalize_path(REPLAY))
			get_tree().quit()


func _show_spark(event: Dictionary) -> void:
	var spark: Node3D = preload("spark.tscn").instantiate()
	add_child(spark)
	spark.global_position = event.position
	var tween := spark.create_tween()
	tween.tween_property(spark, "scale", Vector3.ONE * 0.1, 0.3)
	tween.tween_callback(spark.queue_free)


func _flash(_event: Dictionary, color: Color) -> void:
	$Hud/Flash.color = color
	create_tween().tween_property($Hud/Flash, "color:a", 0.0, 0.4)
