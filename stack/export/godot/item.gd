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


## A state's wear, grime, dust, glow and dead.
static func condition_of(state_name: String) -> Dictionary:
	return STATES.get_meta(state_name)


## A condition as MultiMesh.set_instance_custom_data takes it.
static func custom_data(condition: Dictionary) -> Color:
	var glow: float = -1.0 if condition["dead"] else condition["glow"]
	return Color(condition["wear"], condition["grime"], condition["dust"], glow)


func _ready() -> void:
	_refresh()


## Sets any of wear, grime, dust, glow, dead and variation.
func set_condition(condition: Dictionary) -> void:
	for part in find_children("*", "GeometryInstance3D", true, false):
		for key in condition:
			(part as GeometryInstance3D).set_instance_shader_parameter(key, condition[key])


func _refresh() -> void:
	set_condition(condition_of(state))
	set_condition({"variation": float(variation)})
