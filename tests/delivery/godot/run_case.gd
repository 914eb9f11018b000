extends SceneTree
## godot --script res://cases/run_case.gd -- FILE CASE


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var words := OS.get_cmdline_user_args()
	var case: Node = load("res://cases/" + words[0]).new()
	root.add_child(case)
	await case.call(words[1])
	print("checks: ", case.checks)
	quit()
