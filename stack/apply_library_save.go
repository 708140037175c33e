package stack

import (
	"slices"

	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
)

// ForLibrary packs a material's layers, and those that came with them to the
// object, into a library material.
func (d *Document) ForLibrary(material int, name, category string) *library.Material {
	own := d.Materials[material]
	m := &library.Material{
		Name: name, Category: category, Size: [2]int{own.Width, own.Height},
		Surface: asOneLayer(own.Layers), Properties: own.Properties,
	}
	if parts := d.PartsOf(SheetID{materials.MaterialUV, material}); len(parts) > 0 {
		id := d.Parts[parts[0]].Sheet(materials.ObjectUV)
		var brought []layers.Layer
		for _, layer := range layers.Clone(d.Sheet(id).Layers) {
			if own.brought(layer) && slices.Contains(d.partsUnder(layer, id), parts[0]) {
				layer.Masks = slices.DeleteFunc(layer.Masks, isPartsMask)
				brought = append(brought, layer)
			}
		}
		if len(brought) == 1 {
			m.Object = &brought[0]
		} else if len(brought) > 1 {
			m.Object = new(asOneLayer(brought))
		}
	}
	return m
}

// asOneLayer makes one layer that looks like a sheet of these.
func asOneLayer(list []layers.Layer) layers.Layer {
	if len(list) == 1 && list[0].CoversAll() {
		return layers.Clone(list)[0]
	}
	whole := layers.Layer{Coats: layers.Clone(list), Opacity: 1}
	for _, layer := range list {
		for c := range layer.Channels {
			whole.Set(c, layers.FlatColor(c.Info().Neutral))
		}
	}
	return whole
}
