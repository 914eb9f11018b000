## Godot's values as a scenario or a statement writes them, which is with Z up.

static func point(vector: Vector3) -> Array:
	return [vector.x, 0.0 - vector.z, vector.y]


## Of something that looks along the basis's -Z, in degrees.
static func yaw(basis: Basis) -> float:
	return rad_to_deg(atan2(basis.z.z, -basis.z.x))


static func pitch(basis: Basis) -> float:
	return rad_to_deg(asin(-basis.z.normalized().y))


## A value in the triggers' language, or "" if it has no form there.
static func literal(value: Variant) -> String:
	var text := ""
	match typeof(value):
		TYPE_NIL:
			text = "None"
		TYPE_BOOL:
			text = "True" if value else "False"
		TYPE_INT, TYPE_FLOAT:
			text = "(%s)" % var_to_str(value)
		TYPE_STRING, TYPE_STRING_NAME:
			text = "'%s'" % value.replace("\\", "\\\\").replace("'", "\\'")
		TYPE_VECTOR3:
			text = "[%s]" % ", ".join(point(value).map(var_to_str))
		TYPE_OBJECT when is_instance_valid(value) and value is FpsFollower:
			var kind := "actor" if value is FpsActor else "object"
			text = "%s(%s)" % [kind, literal(value._followed())]
	return text


## What FpsCore takes for a Transform3D, a Vector3, "random" or "spawn".
static func placement(place: Variant, velocity: Variant) -> Dictionary:
	if place is not Transform3D:
		return {"position": place, "velocity": velocity, "yaw": null, "pitch": null}
	return {
		"position": place.origin,
		"velocity": velocity,
		"yaw": yaw(place.basis),
		"pitch": pitch(place.basis),
	}
