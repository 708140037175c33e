package godot

import (
	"fmt"
	"io/fs"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/presets"
	"patina/stack"
	"patina/textures"
)

// ModelFile is where the scenes expect the model.
const ModelFile = "model.glb"

// PartName is what the model must call a part. An artist's own name will not
// do, since Godot acts on endings such as "_col" and "-noimp".
func PartName(part int) string { return fmt.Sprint("Part", part) }

// Part is how one of the model's parts is drawn.
type Part struct {
	// Material is a path in the export's folder.
	Material string
	Shadow   bool
}

// AddItem adds item.tscn: the model in its materials, with a script that sets its condition.
func (files Files) AddItem(parts []Part) {
	var f file
	f.section(`node name="Item" instance=%s`, f.load("PackedScene", ModelFile))
	f.set("script", f.load("Script", "item.gd"))
	for i, part := range parts {
		f.section(`node name="%s" parent="." index="%d"`, PartName(i), i)
		f.set("material_override", f.load("Material", part.Material))
		if !part.Shadow {
			f.set("cast_shadow", 0)
		}
	}
	script, _ := fs.ReadFile(sources, "item.gd")
	files["item.tscn"], files["item.gd"], files[ModelFile+".import"] = f.text("gd_scene"), string(script), modelImport
}

// AddLineUp adds states.tscn: an item in each state under the stage's sun. Low and high bound the model.
func (files Files) AddLineUp(stage stack.Stage, low, high mgl32.Vec3) {
	var f file
	f.section(`sub_resource type="ProceduralSkyMaterial" id="sky_material"`)
	f.section(`sub_resource type="Sky" id="sky"`)
	f.set("sky_material", `SubResource("sky_material")`)
	f.section(`sub_resource type="Environment" id="environment"`)
	const skyBackground = 2
	f.set("background_mode", skyBackground)
	f.set("sky", `SubResource("sky")`)

	f.section(`node name="States" type="Node3D"`)
	f.section(`node name="Environment" type="WorldEnvironment" parent="."`)
	f.set("environment", `SubResource("environment")`)

	size, centre := high.Sub(low), low.Add(high).Mul(0.5)
	spacing := max(1.2*size.X(), size.Len()/4, 1e-3)
	for state := range presets.StateCount {
		f.section(`node name="%v" parent="." instance=%s`, state, f.load("PackedScene", "item.tscn"))
		f.set("position", vector((float32(state)-1.5)*spacing-centre.X(), -low.Y(), -centre.Z()))
		f.set("state", fmt.Sprintf("%q", state))
	}

	const fieldOfView, aspect = 30, 16.0 / 9
	distance := 0.55*max(size.Y(), 4*spacing/aspect)/float32(math.Tan(fieldOfView*math.Pi/360)) + size.Z()/2
	f.section(`node name="Camera" type="Camera3D" parent="."`)
	f.set("position", vector(0, size.Y()/2, distance))
	f.set("fov", number(fieldOfView))
	f.set("near", number(distance/100))
	f.set("far", number(distance*10))

	f.section(`node name="Sun" type="DirectionalLight3D" parent="."`)
	f.set("rotation_degrees", vector(-stage.Sun.Elevation, stage.Sun.Azimuth+stage.Sky.Turn, 0))
	f.set("light_color", fmt.Sprintf("Color(%s)", numbers(textures.ToSRGB(stage.Sun.Color[0]), textures.ToSRGB(stage.Sun.Color[1]), textures.ToSRGB(stage.Sun.Color[2]), 1)))
	f.set("light_energy", number(stage.Sun.Strength))
	f.set("shadow_enabled", stage.Shadows)
	f.set("directional_shadow_max_distance", number(2*distance))
	files["states.tscn"] = f.text("gd_scene")
}
