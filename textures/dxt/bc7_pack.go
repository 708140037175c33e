package dxt

import (
	"encoding/binary"
	"sync"
)

// bitWriter fills a block from its low end.
type bitWriter struct {
	low, high uint64
	count     uint
}

// with adds up to 64 bits.
func (w bitWriter) with(bits uint64, count int) bitWriter {
	w.low |= bits << w.count
	w.high |= bits>>(64-w.count) | bits<<(w.count-64) // a shift that wraps below zero gives 0
	w.count += uint(count)
	return w
}

func (w bitWriter) put(dst []byte) {
	binary.LittleEndian.PutUint64(dst[8:], w.high)
	binary.LittleEndian.PutUint64(dst, w.low)
}

// pack writes one block of a batch.
func (t *trial) pack(o *outcome, lane int) bitWriter {
	lane &= maxLanes - 1
	number := int(o.partition[lane]) & (1<<t.partition - 1)
	anchors := &subsetAnchors[t.subsets][number]
	// Each of the four fields holds one stored channel of every end.
	fields := t.opaqueFields
	var pBits uint64
	var indices [2]uint64
	for l := range t.lines {
		line, fitted := &t.lines[l], &o.lines[l]
		ranks := joinRows(&fitted.ranks, lane, line.indexBits)
		// An anchor's index has no top bit, so a line that would need one is turned round.
		turned := ranks >> ((uint(anchors[line.subset])+1)*line.indexBits - 1) & 1
		ranks ^= -turned & line.spread(uint16(fitted.members[lane]))
		indices[line.indexSet] |= ranks
		first, last := &fitted.levels[turned], &fitted.levels[1-turned]
		for c := range line.channels {
			a, b := uint64(first[c][lane])>>line.pBit, uint64(last[c][lane])>>line.pBit
			fields[line.field[c]] |= (a | b<<line.levelBits) << (2 * line.subset * line.levelBits)
		}
		if t.sharedLow == 1 {
			pBits |= uint64(first[0][lane]&1) << line.subset
		} else if t.ownLow == 1 {
			pBits |= uint64(first[0][lane]&1|last[0][lane]&1<<1) << (2 * line.subset)
		}
	}

	w := t.header.with(uint64(number), t.partition)
	for _, field := range fields[:alpha] {
		w = w.with(field, 2*t.subsets*t.color)
	}
	w = w.with(fields[alpha], 2*t.subsets*t.alpha)
	w = w.with(pBits, t.subsets*(2*t.ownLow+t.sharedLow))
	if t.subsets > 1 {
		indices[0] = withoutTopBit(indices[0], max(anchors[1], anchors[2]), t.index)
	}
	if t.subsets > 2 {
		indices[0] = withoutTopBit(indices[0], min(anchors[1], anchors[2]), t.index)
	}
	w = w.with(withoutTopBit(indices[0], 0, t.index), 16*t.index-t.subsets)
	if t.secondIndex > 0 {
		w = w.with(withoutTopBit(indices[1], 0, t.secondIndex), 16*t.secondIndex-1)
	}
	return w
}

func joinRows(rows *[4]lanes, lane int, indexBits uint) uint64 {
	row := func(y uint) uint64 { return uint64(uint16(rows[y][lane])) << (4 * y * indexBits & 63) }
	return row(0) | row(1) | row(2) | row(3)
}

// spread has all the index bits of the texels in a mask.
func (l *trialLine) spread(mask uint16) uint64 {
	row := func(y uint) uint64 { return uint64(l.rowMasks[mask>>(4*y)&15]) << (4 * y * l.indexBits & 63) }
	return row(0) | row(1) | row(2) | row(3)
}

func withoutTopBit(indices uint64, texel uint8, indexBits int) uint64 {
	below := uint64(1)<<(((int(texel)+1)*indexBits-1)&63) - 1
	return indices&below | indices>>1&^below
}

// subsetAnchors has the texel whose index is a bit short: by the number of subsets, the partition and the subset.
var subsetAnchors = func() (anchors [4][64][3]uint8) {
	for number := range 64 {
		anchors[2][number][1] = bc7HalfAnchors[number]
		anchors[3][number] = [3]uint8{0, bc7ThirdAnchors[0][number], bc7ThirdAnchors[1][number]}
	}
	return anchors
}()

// solidBC7 is exact. It uses mode 5, where alpha has 8 bits and index 1 of two 7-bit ends can give any byte.
func solidBC7(texel uint32) bitWriter {
	const mode5, everyIndexOne = 1 << 5, 0x2aaaaaab
	ends := solidBC7Ends()
	w := bitWriter{}.with(mode5, 8)
	w = w.with(uint64(ends[uint8(texel)])|uint64(ends[uint8(texel>>8)])<<14|uint64(ends[uint8(texel>>16)])<<28, 42)
	w = w.with(uint64(texel>>24)*0x0101, 16)
	return w.with(everyIndexOne, 31)
}

var solidBC7Ends = sync.OnceValue(func() *[256]uint16 {
	var ends [256]uint16
	byteOf := func(level int) int { return level<<1 | level>>6 }
	for a := range 128 {
		for b := min(a+1, 127); b >= max(a-1, 0); b-- {
			ends[(43*byteOf(a)+21*byteOf(b)+32)>>6] = uint16(a | b<<7)
		}
	}
	return &ends
})
