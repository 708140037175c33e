package layers

import (
	"cmp"
	"maps"
	"slices"

	"patina/materials"
	"patina/textures"
)

// MaxCodes is the most colours that a colour ID picture may use.
const MaxCodes = 64

// CodeTolerance is how far from its code a texel may be, in 8-bit levels. It allows for JPEG.
const CodeTolerance = 12

// FindCodes lists the flat colours of a colour ID picture, commonest first. The
// in-between colours along soft edges never fill a patch, and are left out. It
// returns nil for a picture with too many colours to be one.
func FindCodes(img textures.Image) []materials.RGB {
	b := textures.Convert[uint8](img)
	patches := map[[3]uint8]int{}
	colour := func(x, y int) [3]uint8 { return [3]uint8(b.At(min(x, b.Width-1), min(y, b.Height-1))[:3]) }
	total := 0
	for y := 0; y < b.Height; y += 2 {
		for x := 0; x < b.Width; x += 2 {
			c := colour(x, y)
			total++
			if c == colour(x+2, y) && c == colour(x, y+2) && c == colour(x+2, y+2) {
				patches[c]++
			}
		}
	}
	var kept [][3]uint8
	flat := 0
	for _, c := range slices.SortedFunc(maps.Keys(patches), func(a, b [3]uint8) int {
		return cmp.Or(patches[b]-patches[a], slices.Compare(a[:], b[:]))
	}) {
		flat += patches[c]
		if patches[c]*20_000 >= total && !slices.ContainsFunc(kept, func(k [3]uint8) bool { return alike(k, c) }) {
			kept = append(kept, c)
		}
	}
	if len(kept) > MaxCodes || flat < total/4 {
		return nil
	}
	codes := make([]materials.RGB, len(kept))
	for i, c := range kept {
		codes[i] = materials.FromSRGB(c[0], c[1], c[2])
	}
	return codes
}

func alike(a, b [3]uint8) bool {
	squared := 0
	for i := range a {
		squared += (int(a[i]) - int(b[i])) * (int(a[i]) - int(b[i]))
	}
	return squared <= CodeTolerance*CodeTolerance
}
