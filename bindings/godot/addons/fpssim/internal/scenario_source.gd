## What a world is compiled from. Godot reads the file, since res:// may be inside a pack.

const ScenarioText := preload("scenario_text.gd")
const SANDBOX := '{"rules": {"mode": "sandbox"}}'

## A bundled name, or a file's bytes.
var content: Variant
## Where the files that it names are looked for.
var folder := os_path("res://")
## Names the file, for the library's messages.
var error_prefix := ""
## Empty, or why it cannot be used.
var error := ""

var _is_compiled := false


func _init(path: String, json: String) -> void:
	if path and json:
		error = "set either scenario or scenario_json, not both"
	elif not path:
		content = (json if json else SANDBOX).to_utf8_buffer()
	elif path.is_valid_ascii_identifier():
		content = path
	elif path.begins_with("uid://"):
		_read(ResourceUID.get_id_path(ResourceUID.text_to_id(path)))
	else:
		_read(path if path.is_absolute_path() else "res://" + path)


## Takes entries by the key of their list.
func add(lists: Dictionary, core: FpsCore) -> void:
	if error or lists.is_empty():
		return
	if _is_compiled:
		error = error_prefix + "nodes cannot declare anything in a compiled scenario"
		return
	var text: Variant = (
		core.bundled_json(content) if content is String else ScenarioText.decode(content)
	)
	if text == null:
		error = core.error()
		return
	var added := PackedStringArray()
	for key: String in lists:
		text = ScenarioText.with_entries(text, key, lists[key])
		var names: Array = lists[key].map(func(entry: Dictionary) -> String: return str(entry.name))
		added.append("%s at the end of its %s" % [", ".join(names), key])
	var file := error_prefix.trim_suffix(": ") if error_prefix else "the scenario"
	error_prefix = "%s, with the nodes %s: " % [file, " and ".join(added)]
	content = text.to_utf8_buffer()


## In an exported game res:// has no folder of its own, so it stands for the executable's.
static func os_path(path: String) -> String:
	if path.begins_with("res://") and OS.has_feature("template"):
		return OS.get_executable_path().get_base_dir().path_join(path.trim_prefix("res://"))
	return ProjectSettings.globalize_path(path)


func _read(path: String) -> void:
	error_prefix = path + ": "
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		error = error_prefix + error_string(FileAccess.get_open_error())
		return
	content = file.get_buffer(file.get_length())
	folder = os_path(path.get_base_dir())
	_is_compiled = path.get_extension().to_lower() == "fpsm"
