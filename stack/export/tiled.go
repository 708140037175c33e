package export

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
)

// typicalPlace sums up what the object says all over the parts that wear one of
// its materials. Where that changes the material from place to place, maps on
// the material UVs cannot show it, and varies names the cause.
func (o *oven) typicalPlace(material int) (typical materials.Texels, varies string) {
	const samples, negligible = 2000, 0.02
	doc, m := o.Document, &o.Document.Materials[material]
	own := o.Objects[o.object][materials.ZonesMap].Join()
	var zones []textures.Color
	var mean textures.Color
	for _, at := range raster.Scatter(doc.Model, o.partsWearing(stack.Binding{Material: material, Object: o.object}), samples) {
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
	case spread(materials.Alpha) > 0.001 || o.reliefs[material].cutsOut && m.ReliefTiling.Matrix() != m.Tiling.Matrix():
		varies = "holes"
	case spread(materials.Faction) > negligible:
		varies = "team colour"
	case spread(materials.Ageing)*m.AgeingStrength > negligible:
		varies = "Ageing"
	}
	typical.Light = materials.LightMap.Neutral()
	for c, v := range mean {
		typical.Zones[c] = textures.Quantize[uint8](v)
	}
	return typical, varies
}

// tile returns a map for each recipe on a material's own UVs, at peak.
func (p *Plan) tile(ctx context.Context, material int, typical materials.Texels, recipes []recipe) ([]*textures.Bytes, error) {
	id, size := materialID(material), textures.Grid{Width: 1, Height: 1}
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
	var from [materials.TextureCount]*textures.Bytes
	for _, t := range read {
		from[t] = mips.Resize(p.padded(material, t), size.Width, size.Height, t.MipRules(), p.wrap(id))
	}
	set, translator := newMapSet(size, recipes), p.newTranslator(material)
	textures.Parallel(size.Height, func(y int) {
		texels := typical
		for x := 0; x < size.Width && ctx.Err() == nil; x++ {
			texels.Albedo, texels.Optics = *from[materials.AlbedoMap].At(x, y), *from[materials.OpticsMap].At(x, y)
			texels.Colormap = [3]uint8(from[materials.ColorMap].At(x, y)[:])
			point := translator.translate(&texels, p.Document.Conditions.Peak, 0)
			if cutsOut {
				point[opacity] = min(point[opacity], from[materials.ReliefMap].At(x, y)[3])
			}
			set.store(x, y, &point)
		}
	})
	return set.maps, ctx.Err()
}
