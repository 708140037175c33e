package looks

import (
	"patina/materials"
	"patina/presets"
	"patina/textures"
	"patina/ui/kit"
)

// blockFields edit a ramp by its two ends.
func blockFields(f *kit.Form, ramp *presets.Ramp, glows bool) {
	dark, light := (*ramp)[0], (*ramp)[len(*ramp)-1]
	colors := func(label, tip string, dark, light *materials.RGB) {
		wells := f.Labelled(label, tip).Columns(2, kit.Gap)
		f.Note("Darkest "+label, wells[0].ColorWell("Darkest "+label, "Where light is 0, as in a crease.", dark))
		f.Note("Lightest "+label, wells[1].ColorWell("Lightest "+label, "Where light is 1, out in the open.", light))
	}
	// A slider shows the light end, and moves the dark one as far.
	both := func(slider kit.Slider, dark, light *float32) {
		was := *light
		if f.Slider(slider, light) {
			*dark = textures.Saturate(*dark + *light - was)
		}
	}
	colors("Colour", "The colour seen, from the material's darkest to its lightest.", &dark.Color, &light.Color)
	f.Within("glow", !glows, func() {
		colors("Emission", "Light that it gives off. Dead blocks give none.", &dark.Emission, &light.Emission)
	})
	roughness := kit.Slider{Label: "Roughness", Tip: "How blurred reflections are, from a mirror at 0 to chalk at 1.", Default: 0.5}
	both(roughness, &dark.Roughness, &light.Roughness)
	both(kit.Slider{Label: "Metal", Tip: "Metal reflects in its own colour."}, &dark.Metal, &light.Metal)
	f.Slider(kit.Slider{Label: "Occlusion", Tip: "How much of the sky the darkest end sees.", Default: 0.3}, &dark.Occlusion)

	if dark != (*ramp)[0] || light != (*ramp)[len(*ramp)-1] {
		*ramp = ramp.WithEnds(dark, light)
	}
}
