package dxt

import (
	"math"

	"patina/textures"
)

// Every BC7 mode is one to three lines through colour space. Each line serves some of a block's
// texels, in some of their channels. This file fits one such line.

// lineSpec says what kind of line to fit. The assembly reads its fields by name.
type lineSpec struct {
	channels int32
	channel  [4]int32 // which of red, green, blue and alpha they are
	top      int32    // the highest rank
	perTop   int32    // 1/top, in 2¹⁵ths

	// An end has levels from 0 to highest. With a step of 2 all its channels have one parity, which is the p-bit.
	highest, step int32
	perStep       int32    // 1/(16·step), in 2¹⁵ths
	toLevel       int32    // highest/255, in 2¹⁵ths
	toByte        int32    // repeats a level's bits to fill a byte, in 256ths
	parities      [2]int32 // those that an end may have
	shared        int32    // −1 if both ends must have the same parity

	starts []start
}

// start is a first guess at the ranks. A smooth block is often best served by only some of its
// ranks, since ends that lie outside its texels give finer steps between. Hence several guesses.
type start struct {
	// A texel's rank is (share + offset)·factor/2¹⁵.
	offset, factor int32
	// passes is how often to fit ends to the ranks, and ranks to the ends.
	passes int32
}

// wholeShare is the share of a texel that lies at the far end of a line.
const wholeShare = 1 << 13

// fittedLine is a line for each block of a batch. The assembly reads its fields by name.
type fittedLine struct {
	members lanes // a bit for each texel that the line must serve
	levels  [2][4]lanes
	ranks   [4]lanes // a row of texels to each, the first in the lowest bits
	cost    [2]lanes // the weighted squared error: its low 15 bits, and the rest
}

// lineBlock is the part of one block that a line must serve.
type lineBlock struct {
	*lineSpec
	scales [4]int32
	values [4][16]int32 // less 128, and 0 for a texel that is no member
	member [16]int32    // 1 or 0
	count  int32
	sum    [4]int32
}

type lineEnds [2][4]int32

type lineCandidate struct {
	levels lineEnds
	ranks  [16]int32
	cost   int32
}

// fitLines fills j.line as j.spec asks.
func (j *bc7Job) fitLines() {
	for lane := range j.count {
		b := lineBlock{lineSpec: j.spec, scales: j.lineScales}
		b.load(j, lane)
		best := b.search()
		for c := range b.channels {
			j.line.levels[0][c][lane] = int16(best.levels[0][c])
			j.line.levels[1][c][lane] = int16(best.levels[1][c])
		}
		for y := range j.line.ranks {
			var row int32
			for x := 3; x >= 0; x-- {
				row = row*(b.top+1) + best.ranks[4*y+x]
			}
			j.line.ranks[y][lane] = int16(row)
		}
		j.line.cost[0][lane] = int16(best.cost & math.MaxInt16)
		j.line.cost[1][lane] = int16(best.cost >> 15)
	}
}

func (b *lineBlock) load(j *bc7Job, lane int) {
	for i := range b.member {
		b.member[i] = int32(j.line.members[lane]) >> i & 1
		b.count += b.member[i]
		for c := range b.channels {
			b.values[c][i] = int32(j.texels[b.channel[c]][i][lane]) * b.member[i]
			b.sum[c] += b.values[c][i]
		}
	}
}

func (b *lineBlock) search() lineCandidate {
	positions := b.project(b.principalAxis())
	low, high := b.extent(&positions)
	shares := sharesBetween(&positions, low, high)
	best := lineCandidate{cost: math.MaxInt32}
	for _, s := range b.starts {
		var ranks [16]int32
		for i, share := range shares {
			ranks[i] = clamp(scale(share+s.offset, s.factor), 0, b.top) * b.member[i]
		}
		for range s.passes {
			levels := b.quantize(b.leastSquares(&ranks))
			ends := b.expand(levels)
			ranks = b.rankAlong(ends)
			if cost := b.cost(ends, &ranks); cost < best.cost {
				best = lineCandidate{levels, ranks, cost}
			}
		}
	}
	return best
}

func (b *lineBlock) weight(c int32) float32 { return float32(b.scales[c] * b.scales[c]) }

// principalAxis takes one step of power iteration from the channel that varies most.
func (b *lineBlock) principalAxis() [4]int32 {
	var covariance [4][4]float32
	var widest int32
	for c := range b.channels {
		for d := range c + 1 {
			var products int32
			for i := range 16 {
				products += b.values[c][i] * b.values[d][i]
			}
			v := float32(b.count*products - b.sum[c]*b.sum[d])
			covariance[c][d], covariance[d][c] = v*b.weight(c), v*b.weight(d)
		}
		if covariance[c][c] > covariance[widest][widest] {
			widest = c
		}
	}
	var axis [4]float32
	for c := range b.channels {
		for d := range b.channels {
			axis[c] += float32(covariance[c][d] * covariance[d][widest])
		}
	}
	return b.direction(axis)
}

// direction scales v to be as long as it can while positions along it fit 16 bits.
func (b *lineBlock) direction(v [4]float32) (along [4]int32) {
	var length float32
	for c := range b.channels {
		length += textures.Abs(v[c])
	}
	factor := 126 / max(length, 1)
	for c := range b.channels {
		along[c] = round(v[c] * factor)
	}
	return along
}

func (b *lineBlock) project(along [4]int32) (positions [16]int32) {
	for c := range b.channels {
		for i := range positions {
			positions[i] += b.values[c][i] * along[c]
		}
	}
	return positions
}

func (b *lineBlock) extent(positions *[16]int32) (low, high int32) {
	low, high = math.MaxInt16, math.MinInt16
	for i, p := range positions {
		if b.member[i] == 1 {
			low, high = min(low, p), max(high, p)
		}
	}
	return low, high
}

// sharesBetween says how far each position is from low to high. The span may be 1 or
// 30,000, so it is first stretched by a whole number to nearly fill 16 bits.
func sharesBetween(positions *[16]int32, low, high int32) (shares [16]int32) {
	span := max(high-low, 1)
	stretch := round(20000 / float32(span))
	toShare := round(wholeShare << 15 / float32(span*stretch))
	for i, p := range positions {
		shares[i] = scale((clamp(p, low, high)-low)*stretch, toShare)
	}
	return shares
}

// leastSquares returns the ends that best give texels of known ranks, in sixteenths of a byte's step.
func (b *lineBlock) leastSquares(ranks *[16]int32) (ends lineEnds) {
	var r, rr int32
	for _, rank := range ranks {
		r += rank
		rr += rank * rank
	}
	perSpread := 16 / max(float32(b.count*rr-r*r), 1)
	perCount := 1 / float32(b.count)
	fromMean := [2]float32{float32(-r) * perCount, float32(b.top*b.count-r) * perCount}
	for c := range b.channels {
		var rx int32
		for i, rank := range ranks {
			rx += rank * b.values[c][i]
		}
		slope := float32(b.count*rx-r*b.sum[c]) * perSpread
		mean := float32(float32(16*b.sum[c]) * perCount)
		for e := range ends {
			ends[e][c] = clamp(round(mean+float32(slope*fromMean[e])), -128*16, 127*16) + 128*16
		}
	}
	return ends
}

// quantize rounds the ends to levels, with the parities that move them least.
func (b *lineBlock) quantize(ends lineEnds) (levels lineEnds) {
	var choices [2]lineEnds // by parity
	var gains [2]int32      // of the second parity over the first, by end
	for e := range ends {
		for c := range b.channels {
			exact := scale(ends[e][c], b.toLevel)
			for p, parity := range b.parities {
				choices[p][e][c] = clamp(scale(exact-16*parity, b.perStep)*b.step, 0, b.highest+1-b.step) + parity
			}
			gains[e] += (distance(exact, 16*choices[0][e][c]) - distance(exact, 16*choices[1][e][c])) * b.scales[c]
		}
	}
	for e := range levels {
		levels[e] = choices[exceeds(gains[e]+gains[1-e]&b.shared, 0)][e]
	}
	return levels
}

func (b *lineBlock) expand(levels lineEnds) (ends lineEnds) {
	for e := range ends {
		for c := range b.channels {
			ends[e][c] = levels[e][c]*b.toByte>>8 - 128
		}
	}
	return ends
}

func (b *lineBlock) rankAlong(ends lineEnds) (ranks [16]int32) {
	var line [4]float32
	for c := range b.channels {
		line[c] = float32(ends[1][c]-ends[0][c]) * b.weight(c)
	}
	along := b.direction(line)
	var low, high int32
	for c := range b.channels {
		low += ends[0][c] * along[c]
		high += ends[1][c] * along[c]
	}
	positions := b.project(along)
	for i, share := range sharesBetween(&positions, low, high) {
		ranks[i] = scale(share, b.top<<15/wholeShare) * b.member[i]
	}
	return ranks
}

// cost is exact: it interpolates as a decoder does.
func (b *lineBlock) cost(ends lineEnds, ranks *[16]int32) (sum int32) {
	for i, rank := range ranks {
		mix := scale(rank<<6, b.perTop) // in 64ths
		for c := range b.channels {
			decoded := ends[0][c] + scale(2*(ends[1][c]-ends[0][c]), mix<<8)
			miss := (decoded - b.values[c][i]) * b.scales[c] * b.member[i]
			sum += miss * miss
		}
	}
	return sum
}
