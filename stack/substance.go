package stack

import (
	"slices"

	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/materials/weathering"
	"patina/textures"
)

// KeepSubstances stores those that are not built in with the project.
func (d *Document) KeepSubstances(list ...weathering.Substance) {
	for _, s := range list {
		builtin := weathering.Find(weathering.Substances(), s.Name)
		if s.Name != "" && (builtin == nil || builtin.Behaviour != s.Behaviour) {
			d.Weather.Substances = weathering.Merge(d.Weather.Substances, []weathering.Substance{s})
		}
	}
}

// SetSubstance says what all of a material is made of. With the zero Substance, that is guessed again.
func (d *Document) SetSubstance(material int, s weathering.Substance) {
	m := &d.Materials[material]
	m.Layers = slices.DeleteFunc(m.Layers, func(l layers.Layer) bool { return l.Role == layers.SubstanceRole })
	forgetSubstances(m.Layers)
	if s.Name == "" {
		return
	}
	if len(m.Layers) == 0 || !m.Layers[0].CoversAll() || m.Layers[0].Depth > 0 {
		m.Layers = slices.Insert(m.Layers, 0, layers.New("Base", nil))
	}
	m.Layers[0].Substance = s.Name
	d.KeepSubstances(s)
}

func forgetSubstances(list []layers.Layer) {
	for i := range list {
		list[i].Substance = ""
		forgetSubstances(list[i].Sublayers)
	}
}

// AddSubstance says what a material is made of wherever a mask shows, with a layer on top that draws nothing.
func (d *Document) AddSubstance(material int, s weathering.Substance, where layers.Mask) {
	layer := layers.SubstanceRole.New(nil)
	layer.Name = "Made of " + s.Name
	layer.Substance = s.Name
	layer.Masks = []layers.Mask{where}
	d.Materials[material].Layers = append(d.Materials[material].Layers, layer)
	d.KeepSubstances(s)
}

// CorrectSubstance changes what is taken for one substance in a material into another.
// Where is white on all of that, or nil if it is the whole.
func (d *Document) CorrectSubstance(material int, from string, to weathering.Substance, where *textures.Grey16) {
	switch {
	case where == nil:
		d.SetSubstance(material, to)
	case renameSubstance(d.Materials[material].Layers, from, to.Name):
		d.KeepSubstances(to)
	default:
		name := "Taken for " + from
		d.AddSubstance(material, to, layers.NewMask(name, layers.Source{Picture: &layers.Picture{Name: name, Image: where}}))
	}
}

func renameSubstance(list []layers.Layer, from, to string) (found bool) {
	for i := range list {
		if weathering.Key(list[i].Substance) == weathering.Key(from) {
			list[i].Substance = to
			found = true
		}
		found = renameSubstance(list[i].Sublayers, from, to) || found
	}
	return found
}

// TurnInto makes a library material what lies under the material's breaks, in place of an earlier one. With nil, its substances decide.
func (m *Material) TurnInto(under *library.Material) {
	if old := slices.IndexFunc(m.Layers, func(l layers.Layer) bool { return l.Role == layers.TurnsIntoRole }); old >= 0 {
		m.Layers = layers.Delete(m.Layers, old)
	}
	if under == nil {
		return
	}
	added := under.AsOneLayer()
	for i := range added {
		added[i] = asUnder(added[i])
	}
	whole := &added[len(added)-1]
	whole.Name = "Turns into " + under.Name
	whole.Role = layers.TurnsIntoRole
	// It goes just over the base, so that layers of other substances keep their own.
	base := slices.IndexFunc(m.Layers, func(l layers.Layer) bool { return l.Depth == 0 })
	m.Layers = layers.Insert(m.Layers, base+1, 0, added)
}

// asUnder moves a layer's albedo to the colour under a break, and drops all else.
func asUnder(layer layers.Layer) layers.Layer {
	albedo, has := layer.Channels[materials.Albedo]
	layer.Channels = nil
	layer.Substance, layer.Library = "", ""
	if has {
		albedo.Encoding = layers.Plain
		layer.Set(materials.Under, albedo)
	}
	for i := range layer.Sublayers {
		layer.Sublayers[i] = asUnder(layer.Sublayers[i])
	}
	layer.Sublayers = slices.DeleteFunc(layer.Sublayers, func(l layers.Layer) bool { return l.Channels == nil })
	return layer
}

// ownSubstancesOf lists those of the project's own substances that some layers name.
func (d *Document) ownSubstancesOf(list []layers.Layer) []weathering.Substance {
	return weathering.Named(d.Weather.Substances, layers.Substances(list))
}
