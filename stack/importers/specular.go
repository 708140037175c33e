package importers

import (
	"patina/assets"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// metalByReflection tells the two kinds of specular colour apart, as stored in
// sRGB: gems stop near 0.31 (8% reflected), and dull metals start near 0.55 (26%).
var metalByReflection = layers.Levels{Black: 0.31, White: 0.55}

// convertSpecGloss reads a dim specular colour as a coat's index of refraction,
// and a bright one as metal of that colour, in a layer with a mask to edit.
func (im *importer) convertSpecGloss(m *stack.Material, s *assets.SourceMaterial) {
	specular := im.source(s.Specular, m.Tiling)
	strength := textures.Saturate(brightest(s.Specular.Factor))
	base := m.Layers[0].Channels
	if specular.Picture == nil {
		metal := metalByReflection.Apply(textures.ToSRGB(strength))
		base[materials.MSpec] = layers.Flat(metal)
		base[materials.Gloss] = layers.Flat(glossOfReflection(strength))
		if metal > 0 && s.Color.Image == nil {
			base[materials.Albedo] = layers.FlatColor(materials.RGB(s.Color.Factor).Mix(materials.RGB(specular.Value), metal))
		} else if metal > 0 {
			base[materials.MSpec] = layers.Flat(0) // a factor left at its default, over a diffuse map
		}
		return
	}
	coat := specular
	coat.Ramp = glossRamp(strength)
	base[materials.Gloss] = coat
	dimming := max(textures.ToSRGB(strength), 1e-3)
	mask := specular
	mask.Ramp = nil
	mask.Levels = layers.Levels{Black: metalByReflection.Black / dimming, White: metalByReflection.White / dimming}
	metal := layers.New("Metal", layers.Channels{
		materials.Albedo: specular, materials.MSpec: layers.Flat(1), materials.Gloss: layers.Flat(materials.GlossOfIOR(1.5)),
	})
	metal.Masks = []layers.Mask{layers.NewMask("Bright specular", mask)}
	m.Layers = append(m.Layers, metal)
}

// glossRamp reads an sRGB picture of how much is reflected head-on, where white is some share.
func glossRamp(white float32) []layers.Value {
	const stops = 33
	ramp := make([]layers.Value, stops)
	for i := range ramp {
		ramp[i] = layers.Value(materials.Grey(glossOfReflection(white * textures.ToLinear(float32(i)/(stops-1)))))
	}
	return ramp
}

// glossOfReflection inverts Fresnel's head-on reflection, as far as non-metals go.
func glossOfReflection(share float32) float32 {
	amplitude := textures.Sqrt(min(share, textures.ToLinear(metalByReflection.Black)))
	return materials.GlossOfIOR((1 + amplitude) / (1 - amplitude))
}
