## The triangles of a node and of all that is below it, in global coordinates.

## What FpsCore takes as a level: {vertices, indices, layers, clip} for each surface.
var meshes: Array[Dictionary] = []
## Empty, or why the level cannot be used.
var error := ""


func _init(level: Node) -> void:
	if level == null:
		return
	if not level.is_inside_tree():
		error = "the level %s is not in the scene tree" % level.name
		return
	_visit(level, 1, false)
	if meshes.is_empty() and not error:
		error = "the level %s has no triangles" % level.get_path()


func _visit(node: Node, layers: Variant, clip: bool) -> void:
	if node is FpsFollower or node.is_in_group("fps_exclude"):
		return
	layers = node.get_meta("fps_layers", layers)
	clip = clip or node.is_in_group("fps_clip")
	if layers is not int or layers < 1 or layers > FpsWorld.ALL_LAYERS:
		error = "fps_layers of %s must be an int of 32 bits, and not 0" % node.get_path()
		return
	var placed := _placed_meshes(node)
	for i in range(0, placed.size(), 2):
		_add(placed[i + 1], node.global_transform * placed[i], layers, clip)
	for child in node.get_children():
		_visit(child, layers, clip)


# A transform and a mesh in turn. Classes go by name, since a build of Godot may lack them.
func _placed_meshes(node: Node) -> Array:
	if node is MeshInstance3D:
		return [Transform3D(), node.mesh] if node.mesh else []
	if node.is_class("GridMap"):
		return node.get_meshes()
	if node.is_class("CSGShape3D") and node.is_root_shape():
		# Godot would not build the shape until the end of the frame.
		if node.has_method("_update_shape"):
			node._update_shape()
		if node.get_meshes().is_empty():
			error = "%s has no mesh yet; call start a frame later" % node.get_path()
		return node.get_meshes()
	return []


func _add(mesh: Mesh, transform: Transform3D, layers: int, clip: bool) -> void:
	for surface in mesh.get_surface_count():
		var arrays := mesh.surface_get_arrays(surface)
		if arrays[Mesh.ARRAY_VERTEX] is not PackedVector3Array:
			continue
		var indices := _triangles(mesh, surface, arrays)
		# Godot's outward faces are clockwise, and fpssim's are not. A mirror turns them over.
		if transform.basis.determinant() > 0:
			indices.reverse()
		if indices:
			var vertices: PackedVector3Array = transform * arrays[Mesh.ARRAY_VERTEX]
			meshes.append({vertices = vertices, indices = indices, layers = layers, clip = clip})


# Three indices for each, and none for points or lines.
static func _triangles(mesh: Mesh, surface: int, arrays: Array) -> PackedInt32Array:
	var given: Variant = arrays[Mesh.ARRAY_INDEX]
	var indices := PackedInt32Array(given if given else range(arrays[Mesh.ARRAY_VERTEX].size()))
	var primitive := Mesh.PRIMITIVE_TRIANGLES
	if mesh is ArrayMesh:
		primitive = mesh.surface_get_primitive_type(surface)
	if primitive == Mesh.PRIMITIVE_TRIANGLES:
		return indices.slice(0, indices.size() - indices.size() % 3)
	var triangles := PackedInt32Array()
	if primitive == Mesh.PRIMITIVE_TRIANGLE_STRIP:
		for i in indices.size() - 2:
			triangles.append_array([indices[i + i % 2], indices[i + 1 - i % 2], indices[i + 2]])
	return triangles
