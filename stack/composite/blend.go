package composite

import (
	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
	"patina/textures/vector"
)

// blend combines over into under by weight, and may scribble on over. A nil weight is 1.
func (w *workspace) blend(kind materials.Kind, mode layers.Blend, under, over value, weight *buffer) {
	if kind == materials.Direction && mode != layers.Cover {
		w.tilt(over, under)
	} else if mode != layers.Cover {
		for component := range over {
			combine(mode, w.of(over[component]), under[component], midGrey(kind))
		}
	}
	switch {
	case weight == nil:
		for component := range under {
			copy(w.of(under[component]), over[component][:])
		}
	case kind == materials.Oxide:
		w.mixOxides(under[0], over[0], weight)
	default:
		for component, u := range under {
			vector.Mix(w.of(u), u[:], over[component][:], weight[:])
		}
		if kind == materials.Direction {
			w.normaliseWhereMixed(under, weight)
		}
	}
}

// midGrey is the value that Overlay and Detail leave alone: sRGB 128 in a colour.
func midGrey(kind materials.Kind) float32 {
	if kind == materials.Color {
		return textures.LinearOfByte[128]
	}
	return 0.5
}

// combine replaces over with its blend onto under.
func combine(mode layers.Blend, over []float32, under *buffer, mid float32) {
	below := under[:len(over)]
	switch mode {
	case layers.Multiply:
		for i, u := range below {
			over[i] *= u
		}
	case layers.Screen:
		for i, u := range below {
			over[i] += u - u*over[i]
		}
	case layers.Overlay:
		for i, u := range below {
			if u < mid {
				over[i] = textures.Saturate(u * over[i] / mid)
			} else {
				over[i] = textures.Saturate(1 - (1-u)*(1-over[i])/(1-mid))
			}
		}
	case layers.Add:
		for i, u := range below {
			over[i] = textures.Saturate(u + over[i])
		}
	case layers.Subtract:
		for i, u := range below {
			over[i] = textures.Saturate(u - over[i])
		}
	case layers.Darken:
		for i, u := range below {
			over[i] = min(u, over[i])
		}
	case layers.Lighten:
		for i, u := range below {
			over[i] = max(u, over[i])
		}
	case emboss:
		for i, u := range below {
			over[i] += u - mid
		}
	case layers.Detail:
		for i, u := range below {
			over[i] = textures.Saturate(u + over[i] - mid)
		}
	}
}

// mixOxides never blends a coloured oxide with the clear one, since the codes between them are reserved.
func (w *workspace) mixOxides(under, over, weight *buffer) {
	for i, share := range w.of(weight) {
		if under[i] < materials.ClearOxide == (over[i] < materials.ClearOxide) {
			under[i] = textures.Mix(under[i], over[i], share)
		} else if share >= 0.5 {
			under[i] = over[i]
		}
	}
}
