@tool
extends Node3D
## One item. Any number of them share their materials, each in its own condition.

const STATES: Resource = preload("states.tres")

@export_enum("peak", "declining", "decayed", "dead") var state: String = "peak":
	set(value):
		state = value
		_refresh()

## Items with different numbers wear in different places.
@export var variation: int = 0:
	set(value):
		variation = value
		_refresh()

## The material for each of the model's own, by name.
@export var materials: Dictionary = {}

## Collision hulls and coarser levels of detail, which start hidden.
@export var hidden_parts: Array = []


## A state's wear, grime, dust, glow and dead.
static func condition_of(state_name: String) -> Dictionary:
	return STATES.get_meta(state_name)


## A condition as MultiMesh.set_instance_custom_data takes it.
static func custom_data(condition: Dictionary) -> Color:
	var glow: float = -1.0 if condition["dead"] else condition["glow"]
	return Color(condition["wear"], condition["grime"], condition["dust"], glow)


func _ready() -> void:
	for part in _parts():
		var placed: Transform3D = _within_item(part)
		var rows: Basis = placed.basis.transposed()
		for axis in 3:
			var row := Vector4(rows[axis].x, rows[axis].y, rows[axis].z, placed.origin[axis])
			part.set_instance_shader_parameter("to_model_" + "xyz"[axis], row)
		for surface in part.mesh.get_surface_count():
			part.set_surface_override_material(surface, _material_of(part, surface))
		if _starts_hidden(part):
			part.hide()
		part.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_DOUBLE_SIDED
	_refresh()


## Sets any of wear, grime, dust, glow, dead and variation.
func set_condition(condition: Dictionary) -> void:
	for part in _parts():
		for key: String in condition:
			if key == "variation":
				part.set_instance_shader_parameter("item_seed", float(condition[key]))
			else:
				part.set_instance_shader_parameter(key, condition[key])


## Sets a parameter of every material, such as plane_height, and so of every item.
func set_shared(parameter: String, value: Variant) -> void:
	for material: ShaderMaterial in materials.values():
		material.set_shader_parameter(parameter, value)


## Makes a MultiMesh of this item at peak, with one surface, and so one draw call, for each material.
func make_multimesh(count: int) -> MultiMesh:
	var surfaces: Dictionary = {}
	for part in _parts():
		for surface in part.mesh.get_surface_count():
			var material: ShaderMaterial = _material_of(part, surface) as ShaderMaterial
			if material != null and not _starts_hidden(part):
				var tool: SurfaceTool = surfaces.get_or_add(material, SurfaceTool.new())
				tool.append_from(part.mesh, surface, _within_item(part))
	var mesh := ArrayMesh.new()
	for material: ShaderMaterial in surfaces:
		var own: ShaderMaterial = material.duplicate()
		own.set_shader_parameter("multimesh", true)
		surfaces[material].set_material(own)
		surfaces[material].commit(mesh)
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_custom_data = true
	multimesh.mesh = mesh
	multimesh.instance_count = count
	for i in count:
		multimesh.set_instance_transform(i, Transform3D.IDENTITY)
		multimesh.set_instance_custom_data(i, custom_data(condition_of("peak")))
	return multimesh


func _parts() -> Array[MeshInstance3D]:
	var parts: Array[MeshInstance3D] = []
	parts.assign(find_children("*", "MeshInstance3D", true, false))
	return parts


func _starts_hidden(part: Node) -> bool:
	return hidden_parts.any(func(own: String) -> bool: return own.validate_node_name() == part.name)


func _material_of(part: MeshInstance3D, surface: int) -> Material:
	var own: Material = part.mesh.surface_get_material(surface)
	var chosen: Material = part.get_surface_override_material(surface)
	if chosen != null or own == null:
		return chosen
	return materials.get(own.resource_name)


func _within_item(node: Node) -> Transform3D:
	if node == self:
		return Transform3D.IDENTITY
	var local: Transform3D = (node as Node3D).transform if node is Node3D else Transform3D.IDENTITY
	return _within_item(node.get_parent()) * local


func _refresh() -> void:
	set_condition(condition_of(state))
	set_condition({"variation": variation})
