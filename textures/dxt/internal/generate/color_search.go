package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
)

// cluster is the sum of some texels in red, green and blue, and then their count.
type cluster [4]words

const count = 3

func (c cluster) without(d cluster) cluster {
	return cluster{c[0].sub(d[0]), c[1].sub(d[1]), c[2].sub(d[2]), c[count].sub(d[count])}
}

func (b *colorBlock) whole() cluster { return cluster{b.sum[0], b.sum[1], b.sum[2], word(16)} }

func emptyCluster() cluster { return cluster{word(0), word(0), word(0), word(0)} }

// above gathers the texels whose mask is set.
func (b *colorBlock) above(maskOf func(i int) words) cluster {
	total := emptyCluster()
	for i, texel := range b.texels {
		mask := maskOf(i)
		total[count] = total[count].sub(mask)
		for c, v := range texel {
			total[c] = total[c].add(v.and(mask))
		}
	}
	return total
}

type candidate struct {
	endpoints
	cost ints
}

// endpointVariables carries endpoints from one turn of a loop to the next.
type endpointVariables struct{ a, b [3]variable[words] }

func newEndpointVariables() (v endpointVariables) {
	for c := range 3 {
		v.a[c], v.b[c] = newVariable(word(0)), newVariable(word(0))
	}
	return v
}

func (v endpointVariables) get() (e endpoints) {
	for c := range 3 {
		e.a[c], e.b[c] = v.a[c].get(), v.b[c].get()
	}
	return e
}

// unbeaten is more than any cost, by a margin that a difference of costs can hold.
func unbeaten() variable[ints] { return newVariable(repeating[ints](math.MaxInt32 / 2)) }

// lower puts cost in least where it is less, and returns where that is.
func lower(least variable[ints], cost ints) words {
	before := least.get()
	least.set(before.min(cost))
	return before.greater(cost)
}

// searcher is a block, with its texels also laid out for 32-bit dot products.
type searcher struct {
	*colorBlock
	wide [16]wideRGB
	last endpointVariables // from the latest fit
}

type wideRGB struct{ redGreen, blue pairs }

func (c rgb) widen() wideRGB         { return wideRGB{pair(c[red], c[green]), pair(c[blue], word(0))} }
func (a wideRGB) dot(b wideRGB) ints { return a.redGreen.dot(b.redGreen).add(a.blue.dot(b.blue)) }

func (b *colorBlock) search(plan plan) [4]words {
	past := b.clustersPastCuts()
	s := searcher{colorBlock: b, last: newEndpointVariables()}
	for i, texel := range b.texels {
		s.wide[i] = texel.widen()
	}
	best := newEndpointVariables()
	least := unbeaten()
	keep := func(c candidate) {
		better := lower(least, c.cost)
		for i := range 3 {
			setWhere(better, best.a[i], c.a[i])
			setWhere(better, best.b[i], c.b[i])
		}
	}
	levels := plan("colorPlan_levels")
	forEach(plan("colorPlan_starts"), 3, func(cuts []operand.Mem) {
		keep(s.fitClusters([3]cluster{cluster(past.get(cuts[0])), cluster(past.get(cuts[1])), cluster(past.get(cuts[2]))}, levels))
		repeat(plan("colorPlan_refits"), func() { keep(s.refit(s.last.get(), levels)) })
	})
	repeat(plan("colorPlan_polishes"), func() { keep(s.refit(best.get(), plan("colorPlan_polishLevels"))) })
	e := best.get()
	return e.pack(s.rankByDistance(e))
}

func (b *colorBlock) clustersPastCuts() table {
	positions, low, high := b.project(b.principalAxis(2))
	past := newTable(tenths+1, len(cluster{}))
	set := func(tenth int, c cluster) { past.set(tenth, c[:]...) }
	set(0, b.whole())
	for tenth := 1; tenth < tenths; tenth++ {
		cut := cutAt(low, high, tenth)
		set(tenth, b.above(func(i int) words { return positions[i].greater(cut) }))
	}
	set(tenths, emptyCluster())
	return past
}

func (s *searcher) refit(e endpoints, levels operand.Mem) candidate {
	var ranks [16]rank
	rankOf := s.rankByDistance(e)
	for i := range ranks {
		ranks[i] = rankOf(i)
	}
	var above [3]cluster
	for k := range above {
		above[k] = s.above(func(i int) words { return ranks[i][k] })
	}
	return s.fitClusters(above, levels)
}

func (s *searcher) fitClusters(above [3]cluster, levels operand.Mem) candidate {
	ranked := [4]cluster{s.whole().without(above[0]), above[0].without(above[1]), above[1].without(above[2]), above[2]}
	n0, n1, n2, n3 := ranked[0][count], ranked[1][count], ranked[2][count], ranked[3][count]
	nine := word(9)
	fit := newLineFit(n0.mul(nine).add(n1.left(2)).add(n2), n1.add(n2).left(1), n3.mul(nine).add(n2.left(2)).add(n1))
	lift1, lift2 := n1.add(word(1)).divide(3), n2.add(word(1)).divide(3)
	lift := lift1.add(lift2)
	spread := broadcast(levels).sub(word(1))
	liftV := lift.add(lift2)
	var tries [3]func()
	var least [3]variable[ints]
	together(3, func(c int) {
		vx := above[0][c].add(above[1][c]).add(above[2][c]).add(liftV)
		ux := s.sum[c].add(lift).mul(word(3)).sub(vx)
		level := nearestLevel(fit.first(ux, vx).sub(spread.left(11-channelBits[c])), c)
		least[c] = unbeaten()
		tries[c] = s.levelTrial(c, newVariable(level), fit.second(vx), ranked, least[c])
	})
	repeat(levels, func() { together(3, func(c int) { tries[c]() }) })
	var cost total[ints]
	for c := range 3 {
		cost.join(least[c].get().mul(s.weights[c].widenUnsigned()), ints.add)
	}
	return candidate{s.last.get(), cost.value}
}

// levelTrial returns the loop body that scores channel c's next level.
func (s *searcher) levelTrial(c int, next variable[words], secondFor func(words) words, ranked [4]cluster, least variable[ints]) func() {
	var twiceSum [4]words
	for k := range ranked {
		twiceSum[k] = ranked[k][c].left(1)
	}
	return func() {
		level := next.get()
		next.set(level.add(word(1)))
		first := s.endpoint(level, c)
		second := s.endpoint(nearestLevel(secondFor(first), c), c)
		v := between(first, second)
		factor := func(k int) words { return v[k].mul(ranked[k][count]).sub(twiceSum[k]) }
		cost := pair(v[0], v[3]).dot(pair(factor(0), factor(3))).add(pair(v[1], v[2]).dot(pair(factor(1), factor(2))))
		better := lower(least, cost)
		setWhere(better, s.last.a[c], first)
		setWhere(better, s.last.b[c], second)
	}
}

func (s *searcher) rankByDistance(e endpoints) func(i int) rank {
	colors := e.palette()
	var beyond [3][16]words
	for k := range beyond {
		var difference, sum rgb
		for c := range 3 {
			difference[c] = colors[k+1][c].sub(colors[k][c]).mul(s.weights[c])
			sum[c] = colors[k+1][c].add(colors[k][c])
		}
		normal := difference.widen()
		limit := normal.dot(sum.widen()).right(1)
		for i, texel := range s.wide {
			beyond[k][i] = texel.dot(normal).greater(limit)
		}
	}
	return func(i int) rank {
		middle := beyond[1][i]
		return rank{beyond[0][i].or(middle), middle, beyond[2][i].and(middle)}
	}
}
