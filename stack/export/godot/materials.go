package godot

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"patina/materials"
	"patina/presets"
	"patina/stack"
)

// Pictures maps a shader's samplers, less their "_map", to paths in the export's folder.
type Pictures map[string]string

// material is a ShaderMaterial.
type material struct{ file }

func (files Files) newMaterial(shader string, pictures Pictures, oneSided bool) *material {
	if oneSided {
		shader = files.addOneSidedShader(shader)
	} else {
		files.addShader(shader + ".gdshader")
	}
	m := new(material)
	m.section("resource")
	m.set("shader", m.load("Shader", "../shaders/"+shader+".gdshader"))
	for _, name := range slices.Sorted(maps.Keys(pictures)) {
		m.uniform(name+"_map", m.load("Texture2D", "../"+pictures[name]))
	}
	return m
}

func (m *material) uniform(name, value string) { m.set("shader_parameter/"+name, value) }

func (files Files) addMaterial(name string, m *material) string {
	at := path.Join("materials", name+".tres")
	files[at] = m.text(`gd_resource type="ShaderMaterial"`)
	return at
}

// setColours writes what the condition needs besides the state.
func (f *file) setColours(prefix string, grime, dust materials.RGB, emissionMax float32) {
	f.set(prefix+"grime_color", vector(grime[:]...))
	f.set(prefix+"dust_color", vector(dust[:]...))
	f.set(prefix+"emission_max", number(emissionMax))
}

// addStack adds a material that draws a stack, and returns its path. Size is the model's longest side.
func (files Files) addStack(name string, p materials.Properties, pictures Pictures, stage stack.Stage, size float32) string {
	m := files.newMaterial(string(p.Shader), pictures, p.OneSided)
	u := p.Uniforms(size)
	u["team_primary"] = stage.TeamPrimary
	u["team_secondary"] = stage.TeamSecondary
	delete(u, "parallax_depth") // the shader has no parallax
	delete(u, "sparkle")
	delete(u, "one_sided") // a render mode in Godot
	// Godot refuses a uniform that has the name of any function's parameter.
	u["material.translucency"] = u["translucency"]
	delete(u, "translucency")
	vectors := u.Vectors()
	for _, key := range slices.Sorted(maps.Keys(vectors)) {
		m.uniform(key, vector(vectors[key]...))
	}
	return files.addMaterial(name, m)
}

// addLook adds a material that draws from a look's palette, and returns its path.
func (files Files) addLook(name string, look *presets.Look, pictures Pictures, oneSided bool) string {
	if oneSided {
		name += oneSidedEnding
	}
	m := files.newMaterial("palette", pictures, oneSided)
	m.setColours("shader_parameter/material_", look.GrimeColor, look.DustColor, look.EmissionMax)
	return files.addMaterial(name, m)
}

// addStates adds the resource that scripts read the four states from, with the colours of the look if there is one.
func (files Files) addStates(conditions presets.Conditions, look *presets.Look) {
	var f file
	f.section("resource")
	for state := range presets.StateCount {
		c := conditions.Of(state)
		f.set("metadata/"+state.String(), fmt.Sprintf(`{"wear": %s, "grime": %s, "dust": %s, "glow": %s, "dead": %v}`,
			number(c.Wear), number(c.Grime), number(c.Dust), number(c.Glow), c.Dead))
	}
	if look != nil {
		f.setColours("metadata/", look.GrimeColor, look.DustColor, look.EmissionMax)
	}
	files["states.tres"] = f.text(`gd_resource type="Resource"`)
}
