## Plain shapes for whatever has no scene.

const TEAM_COLORS: Array[Color] = [Color.ROYAL_BLUE, Color.INDIAN_RED, Color.SEA_GREEN, Color.GOLD]


static func for_actor(actor: Dictionary) -> Node3D:
	var capsule := CapsuleMesh.new()
	capsule.radius = actor.radius
	capsule.height = actor.height
	var body := _shown(capsule, _team_color(actor.team), Vector3.UP * actor.height / 2)
	var visor := _box(Vector3(1.4, 0.4, 1) * actor.radius)
	body.add_child(_shown(visor, Color.BLACK, Vector3(0, actor.height / 3, -actor.radius * 0.6)))
	return body


## Null for a zone or a spawner. The corners are those of a platform's triangles.
static func for_object(object: Dictionary, corners: Array) -> Node3D:
	match object.kind:
		"platform":
			return for_triangles(corners, Color.STEEL_BLUE)
		"prop":
			return _shown(_prop_mesh(object), Color.PERU, Vector3.UP * object.size.y / 2)
		"pickup":
			return _shown(_box(Vector3.ONE * 0.35), Color.LIME_GREEN, Vector3.UP * 0.4)
		"flag":
			return _shown(_box(Vector3(0.15, 2, 0.15)), _team_color(object.team), Vector3.UP)
	return null


static func for_projectile() -> Node3D:
	return _shown(_sphere(0.1), Color.ORANGE, Vector3.ZERO)


static func for_triangles(corners: Array, color: Color) -> Node3D:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for i in range(0, corners.size(), 3):
		surface.set_normal(Plane(corners[i], corners[i + 1], corners[i + 2]).normal)
		for corner in 3:
			surface.add_vertex(corners[i + corner])
	return _shown(surface.commit(), color, Vector3.ZERO)


static func _prop_mesh(prop: Dictionary) -> Mesh:
	if prop.shape == "box":
		return _box(prop.size)
	if prop.shape == "sphere":
		return _sphere(prop.size.x / 2)
	var cylinder := CylinderMesh.new()
	cylinder.top_radius = prop.size.x / 2
	cylinder.bottom_radius = prop.size.x / 2
	cylinder.height = prop.size.y
	return cylinder


static func _box(size: Vector3) -> Mesh:
	var box := BoxMesh.new()
	box.size = size
	return box


static func _sphere(radius: float) -> Mesh:
	var sphere := SphereMesh.new()
	sphere.radius = radius
	sphere.height = 2 * radius
	sphere.radial_segments = 16
	sphere.rings = 8
	return sphere


static func _team_color(team: Variant) -> Color:
	return TEAM_COLORS[team % TEAM_COLORS.size()] if team is int else Color.MEDIUM_PURPLE


static func _shown(mesh: Mesh, color: Color, position: Vector3) -> Node3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	var node := MeshInstance3D.new()
	node.mesh = mesh
	node.material_override = material
	node.position = position
	return node
