package stack

import (
	"slices"

	"patina/assets/raster"
	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
)

// tilesAcross is how many of the library's tiles, a metre wide, suit one unit of
// some parts' material UVs. It goes by the median, since a few faces are often mapped wildly.
func (d *Document) tilesAcross(parts []int) float32 {
	const mostOnModel = 16 // a larger model is likelier in other units than so large
	var metres []float32
	for _, p := range raster.Scatter(d.Model, parts, 256) {
		part, triangle := &d.Model.Parts[p.Part], int(p.Triangle)
		if covered := textures.Abs(part.UVArea(triangle, int(materials.MaterialUV))); covered > 0 {
			metres = append(metres, textures.Sqrt(part.Face(triangle).Len()/covered))
		}
	}
	if metres == nil {
		return 1
	}
	slices.Sort(metres)
	return metres[len(metres)/2] * min(1, mostOnModel/d.Model.Bounds().LongestSide())
}

// fittingTiling suits a library material that would be far too large, as on a building's
// atlas. A prop's is left alone, since one that does not tile can be painted as it is.
func (d *Document) fittingTiling(parts []int) materials.Transform {
	const fewest, most = 4, 64
	if times := d.tilesAcross(parts); times >= fewest {
		return materials.Repeated(float32(int(min(times+0.5, most))))
	}
	return materials.Transform{}
}

// retile changes both of a material's tilings, if both are as expected.
func retile(p *materials.Properties, from, to materials.Transform) {
	if p.Tiling == from && p.ReliefTiling == from {
		p.Tiling, p.ReliefTiling = to, to
	}
}

// fitLayer tiles a layer within a material, a whole number of times so that it has no seam.
func (d *Document) fitLayer(layer *layers.Layer, material int) {
	const fewestTexels = 128 // for each tile, or its features would blur away
	host := &d.Materials[material]
	wanted := d.tilesAcross(d.PartsOf(MaterialID(material))) / textures.Sqrt(textures.Abs(host.Tiling.Matrix().Det()))
	times := float32(int(min(wanted+0.5, float32(max(host.Width, host.Height)/fewestTexels))))
	if times <= 1 {
		return
	}
	layer.Tiling = materials.Repeated(times)
	// Parallax is measured in widths of the whole texture, so the layer's depth must shrink too.
	if height := layer.Channels[materials.ReliefHeight]; layer.Textured(materials.ReliefHeight) && height.Shift == (layers.Value{}) {
		height.Shift = layers.Value(materials.Grey(1 - 1/times))
		layer.Set(materials.ReliefHeight, height)
	}
}
