package dxt

import (
	"encoding/binary"
	"math"
	"sync"

	"patina/textures"
)

// BC7 is encoded in batches of 32 blocks, one to a vector lane. The whole batch goes through the same
// trials (bc7_plan.go), each a mode with a line to fit for every part of it (bc7_line.go). Then each
// block is written as the trial that cost it least (bc7_pack.go). Those that are still far off may
// be gathered into new batches, for a further round of trials.

// lanes holds one number for each block of a batch.
type lanes [maxLanes]int16

// bc7Job is a batch. The assembly reads its fields by name.
type bc7Job struct {
	job
	texels [4][16]lanes // by channel, less 128
	// shortlist has the best partitions so far, each a number under a score.
	shortlist [shortlistLength]lanes
	// scales multiply each channel's error. They are the square roots of the weights, up to 16.
	scales [4]int32

	// These say what a kernel is to do.
	partitions []partition
	spec       *lineSpec
	lineScales [4]int32 // scales, in the order of the line's channels
	line       *fittedLine

	outcomes []outcome // by trial
}

// outcome is what a trial gave.
type outcome struct {
	lines     [3]fittedLine
	partition lanes
}

// bc7Kernels work on a whole batch.
type bc7Kernels struct {
	loadTexels func(*bc7Job)
	fitLines   [4]func(*bc7Job) // for one to four channels

	shortlistHalves, shortlistThirds, shortlistHalvesWithAlpha func(*bc7Job)
}

var plainBC7 = bc7Kernels{
	loadTexels:               (*bc7Job).loadTexels,
	fitLines:                 [4]func(*bc7Job){(*bc7Job).fitLines, (*bc7Job).fitLines, (*bc7Job).fitLines, (*bc7Job).fitLines},
	shortlistHalves:          func(j *bc7Job) { j.shortlistPartitions(2, 3) },
	shortlistThirds:          func(j *bc7Job) { j.shortlistPartitions(3, 3) },
	shortlistHalvesWithAlpha: func(j *bc7Job) { j.shortlistPartitions(2, 4) },
}

var bc7Jobs = sync.Pool{New: func() any { return new(bc7Job) }}

// bc7Queue gathers blocks of one kind until they fill a batch.
type bc7Queue struct {
	bc7Round
	places [maxLanes]place
	// toBeat is the cost of what has been written for each block already.
	toBeat [maxLanes]int64
	count  int
	// next, which may be nil, is the queue of the next round.
	next *bc7Queue
}

// add reports whether the queue is then full.
func (q *bc7Queue) add(p place, toBeat int64) (full bool) {
	q.places[q.count] = p
	q.toBeat[q.count] = toBeat
	q.count++
	return q.count == maxLanes
}

func newBC7Queue(rounds []bc7Round) *bc7Queue {
	if len(rounds) == 0 {
		return nil
	}
	return &bc7Queue{bc7Round: rounds[0], next: newBC7Queue(rounds[1:])}
}

func (e *encoder) encodeBC7(r region) {
	j := bc7Jobs.Get().(*bc7Job)
	j.scales[alpha] = 16
	for c, weight := range e.weights {
		j.scales[c] = round(16 * textures.Sqrt(float32(weight)/maxWeight))
	}
	sorter := job{mask: math.MaxUint32}
	sorter.begin(r)
	j.job = sorter

	plan := &bc7Plans()[e.Quality]
	opaque, translucent := newBC7Queue(plan.opaque), newBC7Queue(plan.translucent)
	for first, count := range r.runs {
		for _, p := range sorter.solid[:e.kernels.sort(&sorter, first, count)] {
			solidBC7(sorter.texel(p, 0)).put(r.dst[p.target:])
		}
		for _, p := range sorter.queue[:sorter.count] {
			q := translucent
			if sorter.isOpaque(p) {
				q = opaque
			}
			if q.add(p, math.MaxInt64) {
				j.encode(q, &e.kernels.bc7, r.dst)
			}
		}
		sorter.count = 0
	}
	for _, q := range []*bc7Queue{opaque, translucent} {
		for ; q != nil; q = q.next {
			j.encode(q, &e.kernels.bc7, r.dst)
		}
	}
	j.pix = nil
	bc7Jobs.Put(j)
}

func (j *job) isOpaque(block place) bool {
	const alphas = 0xff000000_ff000000
	all := uint64(alphas)
	for y := range 4 {
		row := j.pix[int(block.source)+y*j.stride:][:16]
		all &= binary.LittleEndian.Uint64(row) & binary.LittleEndian.Uint64(row[8:])
	}
	return all == alphas
}

func (j *bc7Job) loadTexels() {
	for lane := range j.count {
		for c := range j.texels {
			for i, v := range j.values(lane, c) {
				j.texels[c][i][lane] = int16(v - 128)
			}
		}
	}
}

// encode empties a queue.
func (j *bc7Job) encode(q *bc7Queue, k *bc7Kernels, dst []byte) {
	if q.count == 0 {
		return
	}
	places := q.places[:q.count]
	j.count = copy(j.queue[:], places)
	q.count = 0
	if len(j.outcomes) < len(q.trials) {
		j.outcomes = make([]outcome, len(q.trials))
	}
	k.loadTexels(j)
	// Each entry is a cost over the number of its trial, so that the earlier of two equals wins.
	var best [maxLanes]int64
	for lane := range best {
		best[lane] = math.MaxInt64
	}
	for i := range q.trials {
		t, o := &q.trials[i], &j.outcomes[i]
		j.try(t, o, k)
		// The lines that a trial lacks count for nothing.
		for l := len(t.lines); l < len(o.lines); l++ {
			o.lines[l].cost = [2]lanes{}
		}
		a, b, c := &o.lines[0].cost, &o.lines[1].cost, &o.lines[2].cost
		for lane := range best {
			low := int64(a[0][lane]) + int64(b[0][lane]) + int64(c[0][lane])
			high := int64(a[1][lane]) + int64(b[1][lane]) + int64(c[1][lane])
			best[lane] = min(best[lane], (high<<15+low)<<8|int64(i))
		}
	}
	for lane, p := range places {
		if best[lane]>>8 < q.toBeat[lane] {
			i := uint8(best[lane])
			q.trials[i].pack(&j.outcomes[i], lane).put(dst[p.target:])
		}
	}
	for lane, p := range places {
		cost := min(best[lane]>>8, q.toBeat[lane])
		if q.next != nil && cost > q.next.over && q.next.add(p, cost) {
			j.encode(q.next, k, dst)
		}
	}
}

var allTexels = func() (members lanes) {
	for lane := range members {
		members[lane] = -1
	}
	return members
}()

func (j *bc7Job) try(t *trial, o *outcome, k *bc7Kernels) {
	if t.partitions != nil {
		j.partitions = t.partitions
		switch {
		case t.subsets == 3:
			k.shortlistThirds(j)
		case t.alpha > 0:
			k.shortlistHalvesWithAlpha(j)
		default:
			k.shortlistHalves(j)
		}
	}
	if t.subsets > 1 {
		o.partition = j.shortlist[t.place]
	}
	for l := range t.lines {
		j.spec = &t.lines[l].lineSpec
		j.line = &o.lines[l]
		for c, channel := range j.spec.channel {
			j.lineScales[c] = j.scales[channel]
		}
		j.line.members = allTexels
		if t.subsets > 1 {
			masks := &subsetMasks[t.subsets]
			for lane, entry := range &o.partition {
				j.line.members[lane] = int16(masks[entry&63][l])
			}
		}
		k.fitLines[j.spec.channels-1](j)
	}
}
