// Package mips shrinks and enlarges textures by rules that keep each component's meaning.
//
// A smaller texel is the mean of exactly the area that it covers. That never
// rings, keeps a tiling texture seamless, and keeps an edit within its own tile.
package mips

import (
	"image"
	"math/bits"
	"slices"

	"patina/textures"
)

// Count is the number of levels in a full chain.
func Count(width, height int) int { return bits.Len(uint(max(width, height))) }

// Chain returns top and every level under it, down to 1×1.
func Chain(top *textures.Bytes, rules Rules) []*textures.Bytes {
	chain := []*textures.Bytes{top}
	varies := textures.Varies(top)
	for above := top; above.Width*above.Height > 1; above = chain[len(chain)-1] {
		chain = append(chain, resample(above, max(above.Width/2, 1), max(above.Height/2, 1), rules, [2]bool{}, varies))
	}
	keepCoverage(top, chain[1:], rules, varies)
	return chain
}

// Update redoes what lies under a changed rectangle of the chain's top level,
// and returns the changed rectangle of every level. Coverage belongs to a whole
// level, so cut-outs are plain means there until the next Chain.
func Update(chain []*textures.Bytes, changed image.Rectangle, rules Rules) []image.Rectangle {
	rects := []image.Rectangle{changed}
	for i, level := range chain[1:] {
		r := newResampler(level, chain[i], rules, [2]bool{})
		changed.Min.X, changed.Max.X = r.across.touching(changed.Min.X, changed.Max.X)
		changed.Min.Y, changed.Max.Y = r.down.touching(changed.Min.Y, changed.Max.Y)
		r.fill(changed)
		rects = append(rects, changed)
	}
	return rects
}

// Resize returns src at another size, or src itself if it has that size.
// Enlarging is bilinear, and reads round the edge along the axes that wrap.
func Resize(src *textures.Bytes, width, height int, rules Rules, wrap [2]bool) *textures.Bytes {
	if src.Width == width && src.Height == height {
		return src
	}
	if src.Width*src.Height == 1 {
		return textures.Solid(width, height, *src.At(0, 0))
	}
	varies := textures.Varies(src)
	dst := resample(src, width, height, rules, wrap, varies)
	keepCoverage(src, []*textures.Bytes{dst}, rules, varies)
	return dst
}

// resample works out the components that do not vary only once. Most textures have some.
func resample(src *textures.Bytes, width, height int, rules Rules, wrap [2]bool, varies [4]bool) *textures.Bytes {
	first := textures.New[uint8](1, 1)
	newResampler(first, textures.Solid(2, 2, *src.At(0, 0)), rules, wrap).fill(image.Rect(0, 0, 1, 1))
	dst := textures.Solid(width, height, *first.At(0, 0))
	r := newResampler(dst, src, rules, wrap)
	r.filters = slices.DeleteFunc(r.filters, func(f filter) bool {
		return !slices.ContainsFunc(f.lanes, func(l lane) bool { return varies[l.component] })
	})
	textures.Bands(height, func(top, bottom int) { r.fill(image.Rect(0, top, width, bottom)) })
	return dst
}
