package layering

import (
	"cmp"

	"patina/materials"
	"patina/materials/layers"
	"patina/ui/kit"
)

func blendName(b layers.Blend) string { return kit.Sentence(cmp.Or(string(b), "normal")) }

func mixRows(f *kit.Form, opacity *float32, blend *layers.Blend) {
	f.Slider(kit.Slider{Label: "Opacity", Tip: "How strongly it shows.", Default: 1}, opacity)
	kit.Choose(f, "Blend", "How it combines with what is under it. Detail adds its distance from mid-grey. "+
		"For bumps, Normal replaces those below and any other mode adds to them.", layers.Blends, blendName, blend)
}

func adjustmentRows(f *kit.Form, a *layers.Adjustment) {
	f.Heading("Levels")
	levelsRows(f, &a.Levels)
	f.Heading("Colour")
	f.Slider(kit.Slider{Label: "Hue", Tip: "Turns colours around the wheel.", Min: -180, Max: 180, Meaning: degrees}, &a.Hue)
	f.Slider(kit.Slider{Label: "Saturation", Tip: "From grey to twice as vivid.", Min: -1, Max: 1}, &a.Saturation)
	f.Heading("Softness")
	f.Slider(kit.Slider{Label: "Blur", Tip: "The blur's radius, as a share of the texture's width.", Max: 0.05}, &a.Blur)
}

func degrees(float32) string { return "degrees" }

// orOne edits a number whose zero stands for one.
func orOne(f *kit.Form, s kit.Slider, value *float32) {
	s.Default = 1
	if v := cmp.Or(*value, 1); f.Slider(s, &v) {
		*value = max(v, 0.001)
	}
}

func levelsRows(f *kit.Form, levels *layers.Levels) {
	f.Slider(kit.Slider{Label: "Black point", Tip: "Everything darker than this becomes black."}, &levels.Black)
	orOne(f, kit.Slider{Label: "White point", Tip: "Everything lighter than this becomes white."}, &levels.White)
	orOne(f, kit.Slider{Label: "Gamma", Tip: "Above 1 lightens the middle tones.", Min: 0.1, Max: 10, Log: true}, &levels.Gamma)
	f.Toggle("Invert", "Swaps black and white.", &levels.Invert)
}

func tilingRows(f *kit.Form, t *materials.Transform) {
	scale := t.Scale()
	if repeat := max(scale[0], -scale[0]); f.Slider(kit.Slider{
		Label: "Tiling", Tip: "How often it repeats across the texture. Whole numbers keep a tiling material seamless.",
		Min: 0.1, Max: 64, Default: 1, Log: true,
	}, &repeat) {
		by := repeat / max(scale[0], -scale[0])
		t.Repeat = [2]float32{scale[0] * by, scale[1] * by}
	}
	f.Slider(kit.Slider{
		Label: "Rotation", Tip: "Quarter turns keep a tiling material seamless.",
		Min: -180, Max: 180, Whole: true, Meaning: degrees,
	}, &t.Rotation)
	for i, cell := range f.Labelled("Offset", "Slides it sideways, and up and down.").Columns(2, kit.Gap) {
		f.Note("Offset", cell.Slider(kit.Slider{Label: "Offset " + "UV"[i:i+1], Min: -1, Max: 1}, &t.Offset[i]))
	}
}
