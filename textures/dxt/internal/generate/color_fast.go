package main

func (b *colorBlock) encodeFast() [4]words {
	positions, low, high := b.project(b.principalAxis(1))
	cuts := [3]words{cutAt(low, high, 2), cutAt(low, high, 5), cutAt(low, high, 8)}
	e := b.fitRanks(func(i int) rank { return rankByCuts(positions[i], cuts) })
	return e.pack(b.rankAlongLine(e))
}

func rankByCuts(position words, cuts [3]words) rank {
	return rank{position.greater(cuts[0]), position.greater(cuts[1]), position.greater(cuts[2])}
}

func (b *colorBlock) fitRanks(rankOf func(i int) rank) (e endpoints) {
	zero := word(0)
	v := zero
	vv := zero
	vx := rgb{zero, zero, zero}
	for i, texel := range b.texels {
		minusRank := rankOf(i).negated()
		v = v.sub(minusRank)
		vv = vv.add(minusRank.mul(minusRank))
		for c := range vx {
			vx[c] = vx[c].sub(minusRank.mul(texel[c]))
		}
	}
	threeV := v.mul(word(3))
	uv := threeV.sub(vv)
	fit := newLineFit(word(16*9).sub(threeV).sub(uv), uv, vv)
	truncation := uv.right(2)
	together(3, func(c int) {
		ux := b.sum[c].mul(word(3)).sub(vx[c]).add(truncation)
		vx := vx[c].add(truncation)
		e.a[c] = b.endpoint(nearestLevel(fit.first(ux, vx), c), c)
		e.b[c] = b.endpoint(nearestLevel(fit.second(vx)(e.a[c]), c), c)
	})
	return e
}

func (b *colorBlock) rankAlongLine(e endpoints) func(i int) rank {
	var line [3]floats
	together(3, func(c int) { line[c] = e.b[c].sub(e.a[c]).mul(b.weights[c]).widen().float() })
	along := direction(line)
	var positions [4]words
	for k, color := range e.palette() {
		positions[k] = color.dot(along)
	}
	var cuts [3]words
	for k := range cuts {
		cuts[k] = positions[k+1].sub(positions[k]).right(1).add(positions[k])
	}
	return func(i int) rank { return rankByCuts(b.texels[i].dot(along), cuts) }
}
