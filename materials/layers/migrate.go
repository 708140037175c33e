package layers

import "slices"

// FromFormat1 changes layers that were read from a file of format 1, in place, so that they look as they did.
func FromFormat1(list []Layer) {
	for i := range list {
		layer := &list[i]
		FromFormat1(layer.Sublayers)
		// The first mask always blended onto white.
		first := slices.IndexFunc(layer.Masks, func(m Mask) bool { return !m.Hidden })
		if first >= 0 && layer.Masks[first].Kind() != FromPaint && layer.Masks[first].Blend.Identity() != 1 {
			layer.Masks = slices.Insert(layer.Masks, 0, NewMask("White", Flat(1)))
		}
	}
}
