package layers

import "patina/materials"

// Stencil returns layers that make a channel white where some masks let a layer show, and black elsewhere.
func Stencil(c materials.Channel, masks ...Mask) []Layer {
	white := New("", Channels{c: Flat(1)})
	white.Masks = masks
	return []Layer{New("", Channels{c: Flat(0)}), white}
}
