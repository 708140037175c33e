package dxt

import "slices"

// trial is one way to encode a batch: a mode, with its choice of rotation or partition.
type trial struct {
	bc7Mode
	lines []trialLine
	// partitions, if there are any, are shortlisted first. Otherwise the last shortlist stands.
	partitions []partition
	place      int // in the shortlist

	// header has the bits before the partition's. opaqueFields make alpha 255 where no line gives it.
	header       bitWriter
	opaqueFields [4]uint64
}

// trialLine is a line to fit, and where its results go in the block.
type trialLine struct {
	lineSpec
	subset                     uint
	field                      [4]int // for each of its channels
	levelBits, pBit, indexBits uint
	indexSet                   int
	rowMasks                   [16]uint16 // the index bits of any of four texels
}

// guess is a start in plain terms: the ranks of the lowest and the highest texel, as parts of the top rank.
type guess struct {
	first, last float32
	passes      int32
}

func newTrialLine(channels []int, levelBits, pBit, indexBits int, guesses []guess) trialLine {
	l := trialLine{levelBits: uint(levelBits), pBit: uint(pBit), indexBits: uint(indexBits)}
	l.channels = int32(len(channels))
	for c, channel := range channels {
		l.channel[c] = int32(channel)
		l.field[c] = channel
	}
	l.top = 1<<indexBits - 1
	l.perTop = (1<<15 + l.top/2) / l.top
	for row := range l.rowMasks {
		for x := range 4 {
			l.rowMasks[row] |= uint16(row>>x&1) * uint16(l.top) << (x * indexBits)
		}
	}

	bits := levelBits + pBit
	l.highest = 1<<bits - 1
	l.step = 1 << pBit
	l.perStep = 1 << 15 / (16 * l.step)
	l.toLevel = min((l.highest<<15+127)/255, 1<<15-1)
	l.toByte = (1<<bits + 1) << (16 - 2*bits)
	l.parities[1] = int32(pBit)
	for _, g := range guesses {
		span := g.last - g.first
		l.starts = append(l.starts, start{round(wholeShare * g.first / span), round(span * float32(l.top<<15/wholeShare)), g.passes})
	}
	return l
}

// inSubsets is a trial of any mode but 4 and 5, which has a line for each subset of the texels.
func inSubsets(mode int, channels []int, guesses []guess) trial {
	t := trial{bc7Mode: bc7Modes[mode], header: bitWriter{}.with(1<<mode, mode+1)}
	line := newTrialLine(channels, t.color, t.ownLow+t.sharedLow, t.index, guesses)
	line.shared = -int32(t.sharedLow)
	if t.alpha > 0 && !slices.Contains(channels, alpha) {
		// Alpha has the same p-bits as colour, so only odd levels keep it at 255.
		line.parities[0] = 1
		t.opaqueFields[alpha] = 1<<(2*t.subsets*t.alpha) - 1
	}
	for subset := range t.subsets {
		line.subset = uint(subset)
		t.lines = append(t.lines, line)
	}
	return t
}

// withOneApart is a trial of mode 4 or 5, which gives one channel a line of its own. In mode 4
// that line has the finer indices, unless selector is 1.
func withOneApart(mode, selector, apart int, channels []int, guesses []guess) trial {
	t := trial{bc7Mode: bc7Modes[mode]}
	rotation := (apart + 1) % 4
	t.header = bitWriter{}.with(1<<mode, mode+1).with(uint64(rotation), t.rotation).with(uint64(selector), t.selector)
	indexBits := [2]int{t.index, t.secondIndex}

	others := slices.DeleteFunc(slices.Clone(channels), func(c int) bool { return c == apart })
	shared := newTrialLine(others, t.color, 0, indexBits[selector], guesses)
	shared.indexSet = selector
	alone := newTrialLine([]int{apart}, t.alpha, 0, indexBits[1-selector], guesses)
	alone.indexSet = 1 - selector

	// The channel apart is stored as alpha, and alpha in its place.
	alone.field[0] = alpha
	if c := slices.Index(others, alpha); c >= 0 {
		shared.field[c] = apart
	} else if apart != alpha {
		t.opaqueFields[apart] = 1<<(2*t.color) - 1
	}
	t.lines = []trialLine{shared, alone}
	return t
}
