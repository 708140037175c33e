package layering

import (
	"reflect"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack/composite"
	"patina/stack/paint"
	"patina/ui/kit"
)

// colourOf is the mean colour that a layer gives, if it gives one.
func (l *layering) colourOf(b kit.Box, layer layers.Layer) (_ materials.RGB, ok bool) {
	c := usual(l, materials.Albedo, materials.Emission)
	if !layer.Has(c) || layer.Adjust != nil || paint.IsPaintLayer(layer) || !b.Visible() {
		return materials.RGB{}, false
	}
	// A mean takes a millisecond, so it is kept until the layer's sources change.
	kept := kit.State[struct {
		of   []any
		mean materials.RGB
	}](b, c)
	if of := []any{layer.Channels[c], layer.Coats}; !reflect.DeepEqual(kept.of, of) {
		kept.of, kept.mean = of, composite.Mean(l.Document().Sheet(l.sheetID()), layer, c)
	}
	return layer.Level(c, kept.mean), true
}
