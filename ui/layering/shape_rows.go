package layering

import (
	"cmp"
	"strings"

	"patina/materials/layers"
	"patina/textures/noise"
	"patina/ui/decals"
	"patina/ui/kit"
	"patina/ui/unique"
)

// generatorRows edit a generator. Another kind may need other maps, which are then baked unasked.
func generatorRows(f *kit.Form, g *layers.Generator) {
	var names []string
	chosen := 0
	for i, kind := range layers.GeneratorKinds {
		names = append(names, kind.Label)
		if kind.Usual.Kind == g.Kind {
			chosen = i
		}
	}
	if f.Choice("Finds", g.Info().Tip, names, &chosen) {
		*g = layers.GeneratorKinds[chosen].Usual
	}
	usual := g.Info().Usual
	f.Slider(kit.Slider{Label: "Amount", Tip: "How far it has spread.", Default: usual.Amount}, &g.Amount)
	f.Slider(kit.Slider{Label: "Breakup", Tip: "How far grunge frays it and scatters it.", Default: usual.Breakup}, &g.Breakup)
	f.Slider(kit.Slider{Label: "Softness", Tip: "From a hard border to a haze.", Default: usual.Softness}, &g.Softness)
	f.Slider(kit.Slider{Label: "Scale", Tip: "Higher makes the grunge finer.", Min: 0.1, Max: 16, Default: 1, Log: true}, &g.Scale)
	seedRow(f, &g.Seed)
}

func seedRow(f *kit.Form, seed *int) {
	f.Int(kit.Slider{Label: "Seed", Tip: "Another number gives another arrangement.", Max: 99}, seed)
}

func solidRows(f *kit.Form, s *noise.Solid) {
	var names []string
	chosen := 0
	for i, kind := range noise.SolidKinds {
		names = append(names, kind.Label)
		if kind.Name == s.Kind {
			chosen = i
		}
	}
	if f.Choice("Solid", "It fills space, so the model looks cut from one block.", names, &chosen) {
		*s = noise.Solid{Kind: noise.SolidKinds[chosen].Name}
	}
	kind := noise.SolidKinds[chosen]
	scale := cmp.Or(s.Scale, kind.Scale)
	if f.Slider(kit.Slider{
		Label: "Scale", Tip: "How many rings or veins cross the model.", Min: 0.5, Max: 512, Default: kind.Scale, Log: true,
	}, &scale) {
		s.Scale = scale
	}
	f.Slider(kit.Slider{Label: kind.Amount, Min: -1, Max: 1}, &s.Amount)
	axisName := func(axis string) string { return cmp.Or(strings.ToUpper(axis), "The longest side") }
	kit.Choose(f, "Runs along", "The direction of the grain.", noise.Axes, axisName, &s.Axis)
	seedRow(f, &s.Seed)
}

// decalRows are at the top of a decal's layer, since placing it is what the layer is for.
func (l *layering) decalRows(f *kit.Form, layer *layers.Layer) {
	if at := layer.DecalMask(); at >= 0 {
		f.Within("decal", false, func() { l.decals.Rows(f, &layer.Masks[at]) })
		f.Space(2 * kit.Gap)
	}
}

// onDecalRow lets a picture in a channel of a decal's layer follow the decal or the UVs.
func onDecalRow(f *kit.Form, s *layers.Source) {
	f.Toggle("On the decal", "Casts the image as the decal is. Otherwise it follows the UVs.", &s.OnDecal)
}

// addDecalMask limits the selected layer to words or a picture.
func (l *layering) addDecalMask(choose func(decals.Placed)) {
	layer := l.layerUID()
	sheet := l.sheetID()
	unique.Require(l.Shell, sheet, "A decal", func() {
		choose(func(mask layers.Mask, _ int) { l.addMask(layer, mask) })
	})
}
