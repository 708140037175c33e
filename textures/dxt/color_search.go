package dxt

import "math"

// colorPlan is how much of the search a quality does.
type colorPlan struct {
	// starts are first guesses at the ranks: three cuts of the principal axis,
	// in tenths. A cut at 0 or 10, or two alike, leaves a rank unused, which
	// lets endpoints lie outside the texels' range. Most of the gain is there.
	starts [][3]int32
	levels int32 // values of the first endpoint tried in each channel
	refits int32 // times that each start is ranked and fitted again
	// The winner is ranked and fitted again too, with more levels.
	polishes, polishLevels int32
}

// Each start is the one that added most to those before it, on real textures.
var colorPlans = [...]colorPlan{
	Normal: {
		starts: [][3]int32{{2, 5, 8}, {0, 7, 10}, {0, 3, 7}, {3, 10, 10}, {3, 6, 9}, {1, 4, 7}, {0, 0, 5}, {3, 7, 10}},
		levels: 2, polishes: 1, polishLevels: 4,
	},
	Best: {
		starts: [][3]int32{
			{2, 5, 8}, {0, 8, 10}, {0, 4, 7}, {2, 10, 10}, {0, 0, 5}, {3, 5, 10}, {1, 4, 7}, {3, 5, 9}, {0, 2, 10}, {3, 4, 7},
			{0, 10, 10}, {5, 8, 10}, {0, 2, 6}, {1, 6, 9}, {7, 10, 10}, {3, 6, 8}, {0, 5, 8}, {2, 5, 6}, {0, 0, 3}, {2, 6, 10},
		},
		levels: 4, refits: 1, polishes: 2, polishLevels: 12,
	},
}

// cluster is the count and sum of some texels, which is all that fitting needs of them.
type cluster struct {
	count int32
	sum   rgb
}

func (c *cluster) add(count, r, g, b int32) {
	c.count += count
	c.sum[red] += r
	c.sum[green] += g
	c.sum[blue] += b
}

func (c cluster) without(d cluster) cluster {
	return cluster{c.count - d.count, rgb{c.sum[0] - d.sum[0], c.sum[1] - d.sum[1], c.sum[2] - d.sum[2]}}
}

// cost is the squared error of giving all the texels v in a channel, less their own squares.
func (c *cluster) cost(v int32, channel int) int32 { return v * (c.count*v - 2*c.sum[channel]) }

// candidate has the weighted squared error of its endpoints, less a constant of the block.
type candidate struct {
	endpoints
	cost int32
}

func (best *candidate) keep(c candidate) {
	if c.cost < best.cost {
		*best = c
	}
}

func (b *colorBlock) search(plan *colorPlan) uint64 {
	best := b.searchAlong(b.principalAxis(2), plan)
	ranks := b.rankByDistance(best.endpoints)
	return best.pack(&ranks)
}

func (b *colorBlock) searchAlong(axis rgb, plan *colorPlan) candidate {
	positions := b.project(axis)
	low, high := extent(&positions)
	var cuts [tenths - 1]int32
	for i := range cuts {
		cuts[i] = cutAt(low, high, int32(i+1))
	}
	var past [tenths + 1]cluster
	b.gather(past[:], rankByCuts(&positions, cuts[:]))
	best := candidate{cost: math.MaxInt32}
	for _, start := range plan.starts {
		c := b.fitClusters([3]cluster{past[start[0]], past[start[1]], past[start[2]]}, plan.levels)
		best.keep(c)
		for range plan.refits {
			c = b.refit(c.endpoints, plan.levels)
			best.keep(c)
		}
	}
	for range plan.polishes {
		best.keep(b.refit(best.endpoints, plan.polishLevels))
	}
	return best
}

// gather makes atLeast[k] the texels whose rank is k or more.
func (b *colorBlock) gather(atLeast []cluster, ranks [16]int32) {
	for i, rank := range ranks {
		atLeast[rank].add(1, b.channels[red][i], b.channels[green][i], b.channels[blue][i])
	}
	for k := len(atLeast) - 1; k > 0; k-- {
		c := &atLeast[k]
		atLeast[k-1].add(c.count, c.sum[red], c.sum[green], c.sum[blue])
	}
}

func (b *colorBlock) refit(e endpoints, levels int32) candidate {
	var atLeast [4]cluster
	b.gather(atLeast[:], b.rankByDistance(e))
	return b.fitClusters([3]cluster(atLeast[1:]), levels)
}

// fitClusters finds endpoints for texels ranked above 0, 1 and 2. Given the
// ranks the channels are independent, so each tries a few levels round its
// least-squares answer and scores them as they will really decode.
func (b *colorBlock) fitClusters(above [3]cluster, levels int32) (result candidate) {
	ranked := [4]cluster{cluster{16, b.sum}.without(above[0]), above[0].without(above[1]), above[1].without(above[2]), above[2]}
	n0, n1, n2, n3 := ranked[0].count, ranked[1].count, ranked[2].count, ranked[3].count
	fit := newLineFit(9*n0+4*n1+n2, 2*(n1+n2), n1+4*n2+9*n3)
	lift1, lift2 := (n1+1)/3, (n2+1)/3 // the middle colours decode a third of a step low
	for c := range 3 {
		vx := above[0].sum[c] + above[1].sum[c] + above[2].sum[c] + lift1 + 2*lift2
		ux := 3*(b.sum[c]+lift1+lift2) - vx
		halfLevel := int32(16<<7) >> channelBits[c]
		level := nearestLevel(fit.first(ux, vx)-(levels-1)*halfLevel, c)
		least := int32(math.MaxInt32)
		for i := range levels {
			first := b.endpoint(level+i, c)
			second := b.endpoint(nearestLevel(fit.second(vx, first), c), c)
			cost := ranked[0].cost(first, c) + ranked[1].cost(third(first, second), c) +
				ranked[2].cost(third(second, first), c) + ranked[3].cost(second, c)
			if cost < least {
				least, result.a[c], result.b[c] = cost, first, second
			}
		}
		result.cost += least * b.weights[c]
	}
	return result
}

// rankByDistance gives each texel its nearest colour. Truncation bends the
// palette off its line, so each pair of neighbours has its own dividing plane.
func (b *colorBlock) rankByDistance(e endpoints) (ranks [16]int32) {
	colors := e.palette()
	var normals [3]rgb
	var limits [3]int32
	for k := range normals {
		for c := range 3 {
			normals[k][c] = (colors[k+1][c] - colors[k][c]) * b.weights[c]
		}
		limits[k] = (normals[k].dot(colors[k]) + normals[k].dot(colors[k+1])) >> 1
	}
	for i := range ranks {
		k := 2 * exceeds(b.position(i, &normals[1]), limits[1])
		ranks[i] = k + exceeds(b.position(i, &normals[k]), limits[k])
	}
	return ranks
}
