package stack

import (
	"cmp"

	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
)

// AddLibraryLayer puts a library material on top of a material's layers, under some masks.
func (d *Document) AddLibraryLayer(m *library.Material, material int, masks ...layers.Mask) {
	added := m.AsOneLayer()
	LandDecals(added, d.Model, d.PartsOf(MaterialID(material)))
	layer := &added[len(added)-1]
	layer.Masks = append(layer.Masks, masks...)
	layer.Tiling = cmp.Or(layer.Tiling, m.Properties.Tiling)
	if layer.Tiling == (materials.Transform{}) && !m.IsSmart() {
		d.fitLayer(layer, material)
	}
	host := &d.Materials[material]
	host.Layers = append(host.Layers, added...)
	d.KeepSubstances(m.OwnSubstances...)
	// Heat tint has its colours only at its own thickness, and the usual one is too thick for any.
	if host.FilmMicrons == materials.DefaultProperties().FilmMicrons {
		host.FilmMicrons = m.Properties.FilmMicrons
	}
	d.addObjectLayers(m, d.PartsOf(MaterialID(material)), masks)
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
