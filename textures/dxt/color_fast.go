package dxt

// encodeFast ranks the texels along their principal axis, fits endpoints to
// those ranks once, and ranks them again along the line between the endpoints.
func (b *colorBlock) encodeFast() uint64 {
	positions := b.project(b.principalAxis(1))
	low, high := extent(&positions)
	ranks := rankByCuts(&positions, []int32{cutAt(low, high, 2), cutAt(low, high, 5), cutAt(low, high, 8)})
	e := b.fitRanks(&ranks)
	ranks = b.rankAlongLine(e)
	return e.pack(&ranks)
}

func rankByCuts(positions *[16]int32, cuts []int32) (ranks [16]int32) {
	for i, position := range positions {
		var rank int32
		for _, cut := range cuts {
			rank += exceeds(position, cut)
		}
		ranks[i] = rank
	}
	return ranks
}

func (b *colorBlock) fitRanks(ranks *[16]int32) (e endpoints) {
	var v, vv int32
	for _, rank := range ranks {
		v, vv = v+rank, vv+rank*rank
	}
	uv := 3*v - vv
	fit := newLineFit(16*9-3*v-uv, uv, vv)
	truncation := uv >> 2 // the middle colours decode a third of a step low, so aim that much higher
	for c := range 3 {
		var vx int32
		for i, rank := range ranks {
			vx += rank * b.channels[c][i]
		}
		ux := 3*b.sum[c] - vx
		e.a[c] = b.endpoint(nearestLevel(fit.first(ux+truncation, vx+truncation), c), c)
		e.b[c] = b.endpoint(nearestLevel(fit.second(vx+truncation, e.a[c]), c), c)
	}
	return e
}

func (b *colorBlock) rankAlongLine(e endpoints) [16]int32 {
	var line [3]float32
	for c := range line {
		line[c] = float32((e.b[c] - e.a[c]) * b.weights[c])
	}
	along := direction(line)
	colors := e.palette()
	var cuts [3]int32
	for k := range cuts {
		cuts[k] = (colors[k].dot(along) + colors[k+1].dot(along)) >> 1
	}
	positions := b.project(along)
	return rankByCuts(&positions, cuts[:])
}
