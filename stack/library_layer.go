package stack

import (
	"cmp"

	"patina/assets/raster"
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/textures"
)

// AddLibraryLayer puts a library material on top of a material's layers, under some masks.
func (d *Document) AddLibraryLayer(m *library.Material, material int, masks ...layers.Mask) {
	layer := m.Layer()
	layer.Masks = append(layer.Masks, masks...)
	if layer.Tiling = cmp.Or(layer.Tiling, m.Properties.Tiling); layer.Tiling == (materials.Transform{}) {
		shrink(&layer, d.tilesAcross(material))
	}
	host := &d.Materials[material]
	host.Layers = append(host.Layers, layer)
	// Heat tint has its colours only at its own thickness, and the usual one is too thick for any.
	if host.FilmMicrons == materials.DefaultProperties().FilmMicrons {
		host.FilmMicrons = m.Properties.FilmMicrons
	}
	d.addObjectLayers(m, d.PartsOf(MaterialID(material)), masks)
}

// tilesAcross is how many of the library's tiles, a metre wide, span a material's
// textures on the model. It is whole, so that a material which tiles still has no seam.
func (d *Document) tilesAcross(material int) float32 {
	const fewestTexels = 128 // for each tile, or its features would blur away
	m, parts := &d.Materials[material], d.PartsOf(MaterialID(material))
	covered := raster.UVArea(d.Model, parts, int(materials.MaterialUV)) * textures.Abs(m.Tiling.Matrix().Det())
	if covered == 0 {
		return 1
	}
	metres := textures.Sqrt(raster.SurfaceArea(d.Model, parts) / covered)
	return float32(int(min(metres+0.5, float32(max(m.Width, m.Height)/fewestTexels))))
}

// shrink repeats a layer. Parallax is measured in widths of the whole texture, so its depth shrinks too.
func shrink(layer *layers.Layer, times float32) {
	if times <= 1 {
		return
	}
	layer.Tiling = materials.Repeated(times)
	if height := layer.Channels[materials.ReliefHeight]; layer.Textured(materials.ReliefHeight) && height.Shift == (layers.Value{}) {
		height.Shift = layers.Value(materials.Grey(1 - 1/times))
		layer.Set(materials.ReliefHeight, height)
	}
}

// AddByColour adds to a material a library layer for each code of a colour ID
// source. A code whose material is nil is left as it is.
func (d *Document) AddByColour(material int, ids layers.Source, assigned []*library.Material) {
	for code, m := range assigned {
		if m == nil {
			continue
		}
		ids.Code = code
		masks := []layers.Mask{layers.NewMask("Colour "+ids.Codes[code].Hex(), ids)}
		for later := code + 1; later < len(assigned); later++ {
			if assigned[later] != nil {
				masks[0].Beneath = append(masks[0].Beneath, later)
			}
		}
		d.AddLibraryLayer(m, material, masks...)
	}
}
