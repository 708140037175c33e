package dxt

import (
	"encoding/binary"
	"math/bits"
)

// bitReader takes fields from the low end of a block.
type bitReader struct{ low, high uint64 }

func (r *bitReader) take(count int) int {
	v := r.low & (1<<count - 1)
	r.low, r.high = r.low>>count|r.high<<(64-count), r.high>>count
	return int(v)
}

func decodeBC7(t *texels, src []byte) {
	number := bits.TrailingZeros8(src[0])
	if number == len(bc7Modes) {
		*t = texels{} // reserved
		return
	}
	m := &bc7Modes[number]
	r := &bitReader{binary.LittleEndian.Uint64(src), binary.LittleEndian.Uint64(src[8:])}
	r.take(number + 1)
	partition, rotation, selector := r.take(m.partition), r.take(m.rotation), r.take(m.selector)
	ends := m.readEndpoints(r)
	subsets, anchors := bc7Partition(m.subsets, partition)
	colorMix := readMixes(r, m.index, anchors)
	alphaMix := colorMix
	if m.secondIndex > 0 {
		alphaMix = readMixes(r, m.secondIndex, anchors)
	}
	if selector == 1 {
		colorMix, alphaMix = alphaMix, colorMix
	}
	for i := range t {
		a, b := &ends[2*subsets[i]], &ends[2*subsets[i]+1]
		for c, mix := range [4]int{colorMix[i], colorMix[i], colorMix[i], alphaMix[i]} {
			t[i][c] = uint8((a[c]*(64-mix) + b[c]*mix + 32) >> 6)
		}
		if rotation > 0 {
			t[i][alpha], t[i][rotation-1] = t[i][rotation-1], t[i][alpha]
		}
	}
}

func (m *bc7Mode) readEndpoints(r *bitReader) (ends [6][4]int) {
	widths := [4]int{m.color, m.color, m.color, m.alpha}
	for c, width := range widths {
		for e := range 2 * m.subsets {
			ends[e][c] = r.take(width)
		}
	}
	low, lowWidth := 0, m.ownLow+m.sharedLow
	for e := range 2 * m.subsets {
		if m.ownLow == 1 || e%2 == 0 {
			low = r.take(lowWidth)
		}
		for c, width := range widths {
			v := (ends[e][c]<<lowWidth | low) << (8 - width - lowWidth)
			ends[e][c] = v | v>>(width+lowWidth)
		}
		if m.alpha == 0 {
			ends[e][alpha] = 255
		}
	}
	return ends
}

// readMixes returns each texel's share of the second endpoint, in 64ths. The
// index of an anchor texel is one bit short.
func readMixes(r *bitReader, width int, anchors uint16) (mixes [16]int) {
	top := 1<<width - 1
	for i := range mixes {
		mixes[i] = (64*r.take(width-int(anchors>>i&1)) + top/2) / top
	}
	return mixes
}
