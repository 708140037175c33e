package export

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
)

// typicalPlace sums up the object's zones all over the parts that use one of
// its materials. Where that changes the material from place to place, maps on
// the material UVs cannot show it, and varies names the cause.
func (o *oven) typicalPlace(material int) (typical [4]uint8, varies string) {
	const samples, negligible = 2000, 0.02
	p, doc := o.plan, o.plan.Document
	m, own := &doc.Materials[material], p.Objects[o.object][materials.ZonesMap].Join()
	var zones []textures.Color
	var mean textures.Color
	for _, at := range raster.Scatter(doc.Model, p.partsUsing(stack.Binding{Material: material, Object: o.object}), samples) {
		uv := doc.Model.UVAt(at, int(materials.ObjectUV))
		zones = append(zones, own.Bilinear(uv[0], uv[1], [2]bool{}))
	}
	for _, z := range zones {
		for c := range mean {
			mean[c] += z[c] / float32(len(zones))
		}
	}
	spread := func(c materials.Channel) (sum float32) {
		for _, z := range zones {
			sum += mgl32.Abs(z[c.Info().First]-mean[c.Info().First]) / float32(len(zones))
		}
		return sum
	}
	switch peak := doc.Conditions.Peak; {
	case peak.Wear > 0 || peak.Grime > 0 || peak.Dust > 0 || peak.Dead:
		varies = "wear, grime or dust"
	case m.Shader == materials.Fire:
		varies = "fire"
	case spread(materials.Alpha) > 0.001 || p.reliefs[material].cutsOut && m.ReliefTiling.Matrix() != m.Tiling.Matrix():
		varies = "holes"
	case spread(materials.Faction) > negligible:
		varies = "team colour"
	case spread(materials.Ageing)*m.AgeingStrength > negligible:
		varies = "Ageing"
	}
	for c, v := range mean {
		typical[c] = textures.Quantize[uint8](v)
	}
	return typical, varies
}

// tiling returns a material on its own UVs, under the same zones everywhere.
func (p *Plan) tiling(material int, zones [4]uint8) sheaf {
	id, size := stack.MaterialID(material), textures.Grid{Width: 1, Height: 1}
	read := []materials.Texture{materials.AlbedoMap, materials.OpticsMap, materials.ColorMap}
	cutsOut := p.uses(id, materials.ReliefAlpha)
	if cutsOut {
		read = append(read, materials.ReliefMap)
	}
	for _, t := range read {
		if area(p.Of(id)[t].Grid) > 1 {
			size = p.Size(id, t)
		}
	}
	s := newSheaf(size)
	sized := func(t materials.Texture) *textures.Bytes {
		return mips.Resize(p.padded(material, t), size.Width, size.Height, t.MipRules(), p.wrap(id))
	}
	for _, t := range read[:3] {
		if s.Textures[t] = p.Of(id)[t]; area(s.Textures[t].Grid) > 1 && (!s.fits(s.Textures[t]) || p.mayBeAtlas(id)) {
			s.Textures[t] = textures.Cut(sized(t))
		}
	}
	s.Textures[materials.ZonesMap], s.translators = flat(zones), []*translator{p.newTranslator(material, 1)}
	if cutsOut {
		holed := sized(materials.ReliefMap)
		for texel := range slices.Chunk(holed.Pix, 4) {
			texel[0], texel[1], texel[2], texel[3] = zones[0], zones[1], zones[2], min(zones[3], texel[3])
		}
		s.Textures[materials.ZonesMap] = textures.Cut(holed)
	}
	return s
}
