package dxt

import "math"

// A ramp block holds one channel: DXT5's alpha, BC4, or half of BC5. Each
// texel takes one of the evenly spaced values between two 8-bit endpoints.
// There are seven steps between them, or five with 0 and 255 besides.
type ramp struct {
	low, high, steps int32
	perSpan, perStep int32 // 2¹⁶ over each, to divide by
}

// newRamp keeps the endpoints in range, and at least a level a step apart. A
// ramp that short already holds every value between its ends.
func newRamp(low, high, steps int32) ramp {
	low = clamp(low, 0, 255-steps)
	high = clamp(high, low+steps, 255)
	return ramp{low, high, steps, round(1<<16/float32(high-low)) + 1, 1<<16/steps + 1}
}

// nearest returns the step nearest to v, allowing for truncation, and how far
// from v it is for a decoder that truncates and for one that rounds.
func (r *ramp) nearest(v int32) (step, truncated, rounded int32) {
	span, half := r.high-r.low, r.steps>>1
	v -= r.low
	step = min(max((r.steps*v+span>>1+half-1)*r.perSpan>>16, 0), r.steps)
	return step, step*span*r.perStep>>16 - v, (step*span+half)*r.perStep>>16 - v
}

type rampBlock [16]int32

func (j *job) rampBlock(i int) *rampBlock {
	b := rampBlock(j.values(i, j.channel))
	return &b
}

func (b *rampBlock) encodeFast() uint64 {
	low, high := extent((*[16]int32)(b))
	return b.pack(newRamp(low, high, 7))
}

// rampPlan is how much of the search a quality does. A move shifts the low and
// the high endpoint.
type rampPlan struct {
	coarse   [][2]int32 // from the texels' range, in 32nds of it but at least a level
	fine     [][2]int32 // from the best so far, in levels
	polishes int32      // rounds of fine moves
}

var rampPlans = [...]rampPlan{
	Normal: {coarse: moves(-1, 2), fine: moves(-1, 1)[1:], polishes: 1},
	Best:   {coarse: moves(-5, 2), fine: moves(-1, 1)[1:], polishes: 2},
}

// moves lists every way to bring both endpoints inwards by from..to, with staying put first.
func moves(from, to int32) [][2]int32 {
	list := [][2]int32{{0, 0}}
	for low := from; low <= to; low++ {
		for high := from; high <= to; high++ {
			if low != 0 || high != 0 {
				list = append(list, [2]int32{low, -high})
			}
		}
	}
	return list
}

func (b *rampBlock) search(plan *rampPlan) uint64 {
	low, high := extent((*[16]int32)(b))
	seven, sevenCost := b.searchFrom(low, high, 7, plan)
	low, high = b.innerExtent()
	if five, fiveCost := b.searchFrom(low, high, 5, plan); fiveCost < sevenCost {
		return b.pack(five)
	}
	return b.pack(seven)
}

// innerExtent leaves out 0 and 255, which a five-step ramp has for free.
func (b *rampBlock) innerExtent() (low, high int32) {
	low = 255
	for _, v := range b {
		if toEnd(v) > 0 {
			low, high = min(low, v), max(high, v)
		}
	}
	return low, high
}

func (b *rampBlock) searchFrom(low, high, steps int32, plan *rampPlan) (best ramp, least int32) {
	least = math.MaxInt32
	try := func(low, high, unit int32, moves [][2]int32) {
		for _, move := range moves {
			r := newRamp(low+move[0]*unit, high+move[1]*unit, steps)
			if cost := b.cost(r, least); cost < least {
				best, least = r, cost
			}
		}
	}
	try(low, high, max((high-low+16)>>5, 1), plan.coarse)
	for range plan.polishes {
		try(best.low, best.high, 1, plan.fine)
	}
	return best, least
}

// toEnd is the distance to 0 or 255.
func toEnd(v int32) int32 { return min(v, 255-v) }

// rampCost counts both kinds of decoder. A search for one alone finds fits that
// are lucky there, and half a decibel worse on the other.
func rampCost(truncated, rounded int32) int32 { return 2*truncated*truncated + rounded*rounded }

// cost is the block's total, up to a limit that a fair fit never reaches.
// It gives up once it has lost.
func (b *rampBlock) cost(r ramp, toBeat int32) (sum int32) {
	for _, v := range b {
		_, truncated, rounded := r.nearest(v)
		cost := rampCost(truncated, rounded)
		if r.steps == 5 {
			cost = min(cost, rampCost(toEnd(v), toEnd(v)))
		}
		sum += cost
		if sum >= toBeat {
			break
		}
	}
	return min(sum, math.MaxInt16-1)
}

// pack writes the block. The order of the endpoints tells the number of steps.
func (b *rampBlock) pack(r ramp) uint64 {
	block := uint64(r.high | r.low<<8)
	indices := [8]uint64{1, 7, 6, 5, 4, 3, 2, 0}
	if r.steps == 5 {
		block = uint64(r.low | r.high<<8)
		indices = [8]uint64{0, 2, 3, 4, 5, 1, 6, 7}
	}
	for i, v := range b {
		step, miss, _ := r.nearest(v)
		if r.steps == 5 && toEnd(v) < max(miss, -miss) {
			step = 6 + v>>7 // 0 or 255
		}
		block |= indices[step] << (16 + 3*i)
	}
	return block
}
