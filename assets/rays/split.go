package rays

import "math"

type box struct{ low, high [3]int32 }

var noBox = box{[3]int32{math.MaxInt32, math.MaxInt32, math.MaxInt32}, [3]int32{math.MinInt32, math.MinInt32, math.MinInt32}}

func (b *box) grow(by *box) {
	// Spelt out, since the compiler does not unroll loops.
	b.low[0] = min(b.low[0], by.low[0])
	b.low[1] = min(b.low[1], by.low[1])
	b.low[2] = min(b.low[2], by.low[2])
	b.high[0] = max(b.high[0], by.high[0])
	b.high[1] = max(b.high[1], by.high[1])
	b.high[2] = max(b.high[2], by.high[2])
}

func (b *box) area() float32 {
	x := float32(b.high[0] - b.low[0])
	y := float32(b.high[1] - b.low[1])
	z := float32(b.high[2] - b.low[2])
	return x*y + y*z + z*x
}

// middle is doubled, to stay whole.
func (b *box) middle(axis int) int32 { return b.low[axis] + b.high[axis] }

// item is one triangle in its box.
type item struct {
	box
	triangleID
}

type group struct {
	box
	items []item
}

func boxOf(items []item) box {
	all := noBox
	for i := range items {
		all.grow(&items[i].box)
	}
	return all
}

// split reorders items into the two groups that rays will cross most cheaply.
func split(items []item) (left, right group) {
	axis, at := bestPlane(items)
	count := 0
	for i := range items {
		// Always swapping is quicker than a branch that cannot be foreseen.
		before := 0
		if items[i].middle(axis) < at {
			before = 1
		}
		items[i], items[count] = items[count], items[i]
		count += before
	}
	if count == 0 || count == len(items) {
		count = len(items) / 2
	}
	return group{boxOf(items[:count]), items[:count]}, group{boxOf(items[count:]), items[count:]}
}

const bins = 12

// bestPlane applies the surface area heuristic to bins of a sample of the
// items (Wald 2007). A leaf costs the same however few lanes it fills.
func bestPlane(items []item) (bestAxis int, bestAt int32) {
	stride := len(items)/256 + 1
	bestCost := float32(math.Inf(1))
	cost := func(b *box, count int) float32 { return b.area() * float32((count*stride+width-1)/width) }
	for axis := range 3 {
		low, high := int32(math.MaxInt32), int32(math.MinInt32)
		for i := 0; i < len(items); i += stride {
			low = min(low, items[i].middle(axis))
			high = max(high, items[i].middle(axis))
		}
		var (
			boxes  [bins]box
			counts [bins]int
			after  [bins]float32
		)
		for i := range boxes {
			boxes[i] = noBox
		}
		binWidth := uint32(high-low)/bins + 1
		for i := 0; i < len(items); i += stride {
			bin := uint32(items[i].middle(axis)-low) / binWidth
			boxes[bin].grow(&items[i].box)
			counts[bin]++
		}
		side := noBox
		count := 0
		for i := bins - 1; i > 0; i-- {
			side.grow(&boxes[i])
			count += counts[i]
			after[i] = cost(&side, count)
		}
		side = noBox
		count = 0
		for i := 1; i < bins && after[i] > 0; i++ {
			side.grow(&boxes[i-1])
			count += counts[i-1]
			if total := cost(&side, count) + after[i]; total < bestCost {
				bestCost = total
				bestAxis = axis
				bestAt = low + int32(i)*int32(binWidth)
			}
		}
	}
	return bestAxis, bestAt
}
