package mips

import (
	"math"

	"patina/textures"
)

// Rule says how one component's values are averaged.
type Rule uint8

// The rules.
const (
	// Mean is for plain data.
	Mean Rule = iota
	// Light averages an sRGB value as linear light.
	Light
	// Normal goes on the first three components, or on the first two where Z is
	// implied. The mean is made unit length again.
	Normal
	// Lobe is for 1 minus the width of a highlight. Mixed highlights have the
	// mean of their variances, so a rough speck dulls a mirror as it does on screen.
	Lobe
	// Code is for values that name one family under CodeSplit and another over
	// it. Only the commoner family is averaged, so nothing lands between them.
	Code
	// Cutout is tested at one half, and as much of it passes as in the original.
	Cutout
)

// CodeSplit is the first stored value of Code's upper family.
const CodeSplit = 192

// Rules has a rule for each component. The zero value suits plain data.
type Rules [4]Rule

// A lane is a function of one component whose plain mean is meaningful.
type lane struct {
	component int
	of        *table
}

type table [256]float32

func tabulate(f func(stored float32) float32) *table {
	var t table
	for i := range t {
		t[i] = f(float32(i))
	}
	return &t
}

func when(condition bool, v float32) float32 {
	if condition {
		return v
	}
	return 0
}

var (
	stored     = tabulate(func(v float32) float32 { return v })
	light      = (*table)(&textures.LinearOfByte)
	signed     = tabulate(func(v float32) float32 { return textures.DecodeNormal(v/255, 0, 0).X })
	variance   = tabulate(func(v float32) float32 { return (255 - v) * (255 - v) })
	upperShare = tabulate(func(v float32) float32 { return when(v >= CodeSplit, 1) })
	upperSum   = tabulate(func(v float32) float32 { return when(v >= CodeSplit, v) })
	lowerSum   = tabulate(func(v float32) float32 { return when(v < CodeSplit, v) })
)

// A filter turns the means of its lanes back into components. Its dst starts at the first of those.
type filter struct {
	lanes []lane
	store func(dst []uint8, means *laneRows)
}

type laneRows [3][]float32

func (r Rules) filters() []filter {
	var list []filter
	for c, rule := range r {
		switch {
		case rule == Light:
			list = append(list, filter{[]lane{{c, light}}, storeLight})
		case rule == Lobe:
			list = append(list, filter{[]lane{{c, variance}}, storeLobe})
		case rule == Code:
			list = append(list, filter{[]lane{{c, upperShare}, {c, upperSum}, {c, lowerSum}}, storeCode})
		case rule == Normal && c == 0:
			list = append(list, filter{[]lane{{0, signed}, {1, signed}, {2, signed}}, storeNormal})
		case rule != Normal:
			list = append(list, filter{[]lane{{c, stored}}, storeMean})
		}
	}
	if r[0] == Normal && r[2] != Normal {
		// With Z implied any mean is unit length already.
		list[0] = filter{[]lane{{0, stored}}, storeMean}
		list = append(list, filter{[]lane{{1, stored}}, storeMean})
	}
	return list
}

// round sends halves to the even neighbour, so that a chain does not drift upward.
func round(v float32) uint8 { return uint8(math.Float32bits(v + 1<<23)) }

func storeMean(dst []uint8, means *laneRows) {
	for x, v := range means[0] {
		dst[4*x] = round(v)
	}
}

func storeLight(dst []uint8, means *laneRows) {
	for x, v := range means[0] {
		dst[4*x] = textures.SRGBByte(v)
	}
}

func storeLobe(dst []uint8, means *laneRows) {
	for x, v := range means[0] {
		dst[4*x] = 255 - round(textures.Sqrt(v))
	}
}

func storeCode(dst []uint8, means *laneRows) {
	for x, upper := range means[0] {
		if upper > 0.5 {
			dst[4*x] = round(means[1][x] / upper)
		} else {
			dst[4*x] = round(means[2][x] / (1 - upper))
		}
	}
}

func storeNormal(dst []uint8, means *laneRows) {
	for i, x := range means[0] {
		n := textures.Normal{X: x, Y: means[1][i], Z: means[2][i]}
		length := n.Length()
		if length < 0.01 { // opposite normals leave only rounding error
			n = textures.Normal{Z: 1}
			length = 1
		}
		scale := 1 / length
		red, green, blue := textures.Normal{X: n.X * scale, Y: n.Y * scale, Z: n.Z * scale}.Encode()
		*(*[3]uint8)(dst[4*i:]) = [3]uint8{round(255 * red), round(255 * green), round(255 * blue)}
	}
}
