package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
)

// ramp has the same number of steps in every lane.
type ramp struct {
	low, high words
	steps     int
}

func newRamp(low, high words, steps int) ramp {
	low = low.clamp(word(0), word(255-steps))
	return ramp{low, high.clamp(low.add(word(steps)), word(255)), steps}
}

// lifted is steps·v, raised so that nearest can subtract without going negative.
func lifted(v words, steps int) words { return v.mul(word(steps)).add(word(256)) }

// nearest takes lifted values, and returns the step and steps·(its value − r.low).
func (r ramp) nearest() func(lifted words) (step, offset words) {
	span := r.high.sub(r.low)
	perSpan := float(1 << 16).div(span.widenUnsigned().float()).round().add(word(1))
	start := lifted(r.low, r.steps).sub(span.right(1)).sub(word(r.steps>>1 - 1))
	return func(lifted words) (step, offset words) {
		step = lifted.subUnsigned(start).mulHigh(perSpan).min(word(r.steps))
		return step, step.mul(span)
	}
}

type rampBlock [16]words

func loadRampBlock() *rampBlock {
	const none = 128
	channel := words{constant(pattern{0, none, 4, none, 8, none, 12, none})}.add(broadcast(field(jobPointer, "job_channel")))
	b := new(rampBlock)
	for y := range 4 {
		copy(b[4*y:], loadRow(y, forStoreBlocks, channel.lookUp)[:4])
	}
	return b
}

func (b *rampBlock) extent() (low, high words) { return fold(b[:], words.min), fold(b[:], words.max) }

func (b *rampBlock) encodeFast() [4]words {
	low, high := b.extent()
	return b.pack(newRamp(low, high, 7))
}

func (b *rampBlock) search(plan plan) (block [4]words) {
	low, high := b.extent()
	seven, sevenCost := b.searchFrom(low, high, 7, plan)
	low, high = b.innerExtent()
	five, fiveCost := b.searchFrom(low, high, 5, plan)
	fiveWins := sevenCost.greater(fiveCost)
	ifFive := b.pack(five)
	ifSeven := b.pack(seven)
	for i := range block {
		block[i] = fiveWins.pick(ifFive[i], ifSeven[i])
	}
	return block
}

// toEnd is the distance to 0 or 255.
func toEnd(v words) words { return v.min(v.xor(word(255))) }

func (b *rampBlock) innerExtent() (low, high words) {
	low, high = word(255), word(0)
	for _, v := range b {
		atEnd := toEnd(v).equal(word(0))
		low = low.minUnsigned(v.or(atEnd))
		high = high.max(v.unless(atEnd))
	}
	return low, high
}

func (b *rampBlock) searchFrom(low, high words, steps int, plan plan) (ramp, words) {
	bestLow, bestHigh, least := newVariable(low), newVariable(high), newVariable(word(math.MaxInt16))
	costOf := b.cost(steps)
	try := func(low, high, unit words, moves operand.Mem) {
		forEach(moves, 2, func(move []operand.Mem) {
			r := newRamp(broadcast(move[0]).mul(unit).add(low), broadcast(move[1]).mul(unit).add(high), steps)
			cost := costOf(r)
			before := least.get()
			better := before.greater(cost)
			least.set(before.min(cost))
			setWhere(better, bestLow, r.low)
			setWhere(better, bestHigh, r.high)
		})
	}
	try(low, high, high.sub(low).add(word(16)).right(5).max(word(1)), plan("rampPlan_coarse"))
	repeat(plan("rampPlan_polishes"), func() { try(bestLow.get(), bestHigh.get(), word(1), plan("rampPlan_fine")) })
	return ramp{bestLow.get(), bestHigh.get(), steps}, least.get()
}

func rampCost(truncated, rounded words) words {
	square := truncated.mul(truncated)
	return square.addUnsigned(square).addUnsigned(rounded.mul(rounded))
}

// cost works out at once what no candidate changes.
func (b *rampBlock) cost(steps int) func(ramp) words {
	var lifts, endCosts [16]words
	for i, v := range b {
		miss := toEnd(v)
		lifts[i] = lifted(v, steps)
		endCosts[i] = rampCost(miss, miss)
	}
	return func(r ramp) words {
		nearest := r.nearest()
		var sums [4]words
		together(4, func(y int) {
			var sum total[words]
			for i := 4 * y; i < 4*y+4; i++ {
				_, offset := nearest(lifts[i])
				fromValue := r.low.sub(b[i])
				cost := rampCost(offset.divide(steps).add(fromValue), offset.scale(word((1<<15+steps/2)/steps)).add(fromValue))
				if steps == 5 {
					cost = cost.minUnsigned(endCosts[i])
				}
				sum.join(cost, words.addUnsigned)
			}
			sums[y] = sum.value
		})
		return fold(sums[:], words.addUnsigned).minUnsigned(word(math.MaxInt16 - 1))
	}
}

func (b *rampBlock) pack(r ramp) [4]words {
	// A word's high byte is looked up too, so the entry for 0 must be 0.
	ends := r.high.or(r.low.left(8))
	indexOf := pattern{0, 2, 3, 4, 5, 6, 7, 1}
	flip := 7
	if r.steps == 5 {
		ends = r.low.or(r.high.left(8))
		indexOf = pattern{0, 2, 3, 4, 5, 1, 6, 7}
		flip = 0
	}
	nearest := r.nearest()
	var bits [3]total[words]
	for i, v := range b {
		step, offset := nearest(lifted(v, r.steps))
		if r.steps == 5 {
			step = offset.divide(r.steps).add(r.low).sub(v).abs().greater(toEnd(v)).pick(v.right(7).add(word(6)), step)
		}
		index := step.xor(word(flip)).lookUp(words{constant(indexOf)})
		at, shift := 3*i/16, 3*i%16
		bits[at].join(index.left(shift), words.or)
		if shift > 16-3 {
			bits[at+1].join(index.right(16-shift), words.or)
		}
	}
	return [4]words{ends, bits[0].value, bits[1].value, bits[2].value}
}
