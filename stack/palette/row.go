package palette

import (
	"cmp"
	"context"
	"slices"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/library"
	"patina/presets"
	"patina/stack"
	"patina/stack/composite"
	"patina/textures"
)

const (
	// swatchSide is the size that a material is looked at in.
	swatchSide = 64
	// The dark end of a ramp stands for a crease, so it is dimmer and more closed than any texel.
	creaseShade, creaseOcclusion = 0.7, 0.3
	// wornGlow is the share of a glow that gets through decay.
	wornGlow = 0.5
)

// blockConditions bring out each version alone: no threshold is as high as 2.
var blockConditions = [presets.BlockCount]materials.Condition{{}, {Wear: 2}, {Dead: true}, {Wear: 2, Dead: true}}

// RowOf sums a library material up as a row of a look whose largest emission is emissionMax.
func RowOf(name string, m *library.Material, emissionMax float32) presets.Row {
	doc := stack.New(name, shapes.Plane())
	doc.AssignEverywhere(m)
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Resize(swatchSide)
	}
	c, _ := composite.Of(context.Background(), doc.WithFlatDecay()) // only a cancelled context fails it
	texels := sortedTexels(c)
	third := max(len(texels)/3, 1)

	row := presets.Row{Name: name, Library: m.Name}
	for block, condition := range blockConditions {
		dark := mean(texels[:third], m, condition)
		light := mean(texels[len(texels)-third:], m, condition)
		*row.Of(presets.Block(block)) = presets.Ramp{shadeOf(dark, creaseShade, creaseOcclusion), shadeOf(light, 1, 1)}
	}
	var glow materials.RGB
	for i := range texels {
		glow = glow.Mix(m.Properties.EmissionAt(&texels[i], materials.Condition{Glow: 1 / emissionMax}), 1/float32(i+1))
	}
	setEmission(&row, glow.Scale(1/max(glow[0], glow[1], glow[2], 1)))
	return row
}

func setEmission(row *presets.Row, glow materials.RGB) {
	for i, strength := range []float32{creaseOcclusion, 1} {
		row.Made[i].Emission, row.Decayed[i].Emission = glow.Scale(strength), glow.Scale(strength*wornGlow)
	}
}

// shadeOf converts to metal/roughness.
func shadeOf(s materials.Surface, brightness, occlusion float32) presets.Shade {
	shade := presets.Shade{
		Occlusion: occlusion, Roughness: textures.Saturate(materials.Roughness(s.Smoothness)), Metal: textures.Saturate(s.MSpec),
	}
	for i, albedo := range s.Albedo {
		shade.Color[i] = textures.Saturate(brightness * materials.SeenOfAlbedo(albedo, s.MSpec, materials.Trapped(s.Purity, s.Gloss)))
	}
	return shade
}

// sortedTexels lists what the first part shows from dark to light, leaving out its holes.
func sortedTexels(c *stack.Composite) (texels []materials.Texels) {
	var holes []materials.Texels
	for i := range swatchSide * swatchSide {
		var t materials.Texels
		for texture := range materials.TextureCount {
			from := c.OfPart(0, texture)
			t.Of[texture] = from.At(i%swatchSide%from.Width, i/swatchSide%from.Height)
		}
		t.Of[materials.ColorMap] = materials.ColorMap.Neutral() // a row has no team
		if t.Value(materials.ReliefAlpha) < 0.5 {
			holes = append(holes, t)
		} else {
			texels = append(texels, t)
		}
	}
	if len(texels) == 0 {
		texels = holes
	}
	lightness := func(t materials.Texels) float32 {
		return materials.Albedo.Info().Load(t.Of[materials.AlbedoMap]).Luminance()
	}
	slices.SortStableFunc(texels, func(a, b materials.Texels) int { return cmp.Compare(lightness(a), lightness(b)) })
	return texels
}

func mean(texels []materials.Texels, m *library.Material, condition materials.Condition) (sum materials.Surface) {
	for i := range texels {
		sum = sum.Mix(m.Properties.SurfaceAt(&texels[i], materials.Team{}, condition, 0), 1/float32(i+1))
	}
	return sum
}
