package stack

import (
	"patina/materials/layers"
	"patina/materials/library"
)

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
