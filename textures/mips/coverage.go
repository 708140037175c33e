package mips

import "patina/textures"

// passing is the lowest stored value that passes a cut-out's test.
const passing = 128

type histogram [256]int

func histogramOf(b *textures.Bytes, component int) *histogram {
	var h histogram
	for i := component; i < len(b.Pix); i += 4 {
		h[b.Pix[i]]++
	}
	return &h
}

func (h *histogram) atLeast(value int) (count int) {
	for _, n := range h[value:] {
		count += n
	}
	return count
}

// keepCoverage makes the same share of each level pass the cut-out test as of the original.
func keepCoverage(original *textures.Bytes, levels []*textures.Bytes, rules Rules, varies [4]bool) {
	for component, rule := range rules {
		if rule != Cutout || len(levels) == 0 || !varies[component] {
			continue
		}
		share := float64(histogramOf(original, component).atLeast(passing)) / float64(original.Width*original.Height)
		textures.Parallel(len(levels), func(i int) {
			passExactly(levels[i], component, int(share*float64(levels[i].Width*levels[i].Height)+0.5))
		})
	}
}

// passExactly bends a component so that its count highest texels pass, keeping
// 0 and 255 in place. Hard-edged art has few distinct means, so no threshold
// alone gets close: the texels right on it are shared evenly between pass and fail.
func passExactly(b *textures.Bytes, component, count int) {
	h := histogramOf(b, component)
	// A lone texel has no share to keep, and passing nothing would make the object vanish.
	if count == 0 || b.Width*b.Height == 1 || h.atLeast(passing) == count {
		return
	}
	threshold := 255
	for h.atLeast(threshold) < count {
		threshold--
	}
	var bent [256]uint8
	for v := range threshold {
		bent[v] = uint8(v * passing / threshold)
	}
	for v := threshold + 1; v < 256; v++ {
		bent[v] = uint8(passing + (v-threshold)*(255-passing)/(255-threshold))
	}
	// Of the texels that lie exactly on the threshold, an evenly spread share passes.
	tied := h[threshold]
	tiedToPass := count - h.atLeast(threshold+1)
	carry := tied / 2
	for i := component; i < len(b.Pix); i += 4 {
		if int(b.Pix[i]) != threshold {
			b.Pix[i] = bent[b.Pix[i]]
			continue
		}
		carry += tiedToPass
		if carry >= tied {
			b.Pix[i] = passing
			carry -= tied
		} else {
			b.Pix[i] = passing - 1
		}
	}
}
