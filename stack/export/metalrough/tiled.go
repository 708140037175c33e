package metalrough

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/stack/export"
	"patina/textures"
)

// TypicalZones sums up the object's zones all over the parts that use one of
// its materials. Where that changes the material from place to place, maps on
// the material UVs cannot show it, and varies names the cause.
func (o *Object) TypicalZones(m *Material) (typical [4]uint8, varies string) {
	const negligible = 0.02
	mean, deviation := o.sampleZones(m)
	spread := func(c materials.Channel) float32 { return deviation[c.Info().First] }
	peak := o.plan.Document.Conditions.Peak
	holesTileApart := o.plan.Relief(m.Index).CutsOut && m.ReliefTiling.Matrix() != m.Tiling.Matrix()
	switch {
	case peak.Wear > 0 || peak.Grime > 0 || peak.Dust > 0 || peak.Dead:
		varies = "wear, grime or dust"
	case m.Shader == materials.Fire:
		varies = "fire"
	case spread(materials.Alpha) > 0.001 || holesTileApart:
		varies = "holes"
	case spread(materials.Faction) > negligible:
		varies = "team colour"
	case spread(materials.Ageing)*m.AgeingStrength > negligible:
		varies = "Ageing"
	}
	for c, v := range mean {
		typical[c] = store(v)
	}
	return typical, varies
}

// sampleZones gives the mean of zones where a material shows, and the mean distance from it.
func (o *Object) sampleZones(m *Material) (mean, deviation textures.Color) {
	const count = 2000
	model := o.plan.Document.Model
	zones := o.plan.Objects[o.Index][materials.ZonesMap].Join()
	var samples []textures.Color
	for _, at := range raster.Scatter(model, o.plan.PartsUsing(o.Binding(m)), count) {
		uv := model.UVAt(at, int(materials.ObjectUV))
		samples = append(samples, zones.Bilinear(uv[0], uv[1], [2]bool{}))
	}
	for c := range mean {
		for _, sample := range samples {
			mean[c] += sample[c] / float32(len(samples))
		}
		for _, sample := range samples {
			deviation[c] += mgl32.Abs(sample[c]-mean[c]) / float32(len(samples))
		}
	}
	return mean, deviation
}

// Tiling returns a material on its own UVs, under the same zones everywhere.
func Tiling(p *export.Plan, material int, zones [4]uint8) TextureSet {
	id := stack.MaterialID(material)
	drawn := p.Of(id)
	cutsOut := p.Uses(id, materials.ReliefAlpha)
	size := textures.Grid{Width: 1, Height: 1}
	for _, t := range materials.MaterialUV.Textures() {
		isRead := !t.Simulated() && (t != materials.ReliefMap || cutsOut)
		if isRead && !drawn[t].IsFlat() {
			size = p.Size(id, t)
		}
	}
	s := newTextureSet(size)
	s.Materials = []*Material{newMaterial(p, material, 1)}
	for _, t := range shadedTextures(materials.MaterialUV) {
		if t.Simulated() {
			continue // these maps are only for peak
		}
		s.textures[t] = drawn[t]
		if !drawn[t].IsFlat() && (!s.fits(drawn[t]) || p.MayBeAtlas(id)) {
			s.textures[t] = textures.Cut(p.Resized(material, t, size))
		}
	}
	s.textures[materials.ZonesMap] = flat(zones)
	if cutsOut {
		holed := p.Resized(material, materials.ReliefMap, size)
		for texel := range slices.Chunk(holed.Pix, 4) {
			texel[0], texel[1], texel[2], texel[3] = zones[0], zones[1], zones[2], min(zones[3], texel[3])
		}
		s.textures[materials.ZonesMap] = textures.Cut(holed)
	}
	return s
}
