package main

type rgb [3]words

const red, green, blue = 0, 1, 2

var channelBits = [3]int{5, 6, 5}

// dot wraps at 16 bits, which a position along a direction never reaches.
func (a rgb) dot(b rgb) words { return a[0].mul(b[0]).add(a[1].mul(b[1])).add(a[2].mul(b[2])) }

func expand(level words, c int) words {
	return level.mul(word(1<<channelBits[c] + 1)).right(2*channelBits[c] - 8)
}

func between(a, b words) [4]words {
	sum := a.add(b)
	return [4]words{a, sum.add(a).divide(3), sum.add(b).divide(3), b}
}

type endpoints struct{ a, b rgb }

func (e endpoints) palette() (colors [4]rgb) {
	for c := range 3 {
		for rank, v := range between(e.a[c], e.b[c]) {
			colors[rank][c] = v
		}
	}
	return colors
}

// rank is three masks: whether a texel's rank is above 0, 1 and 2.
type rank [3]words

func (r rank) negated() words { return r[0].add(r[1]).add(r[2]) }

func (e endpoints) pack(rankOf func(i int) rank) [4]words {
	a, b := pack565(e.a), pack565(e.b)
	smaller := a.minUnsigned(b)
	swap := smaller.equal(a).and(word(0x5555))
	solid := a.equal(b)
	block := [4]words{a.xor(b).xor(smaller), smaller}
	for half := range 2 {
		ranks := word(0)
		for i := 7; i >= 0; i-- {
			ranks = ranks.left(2).sub(rankOf(8*half + i).negated())
		}
		// Ranks 0, 1, 2, 3 become indices 0, 2, 3, 1.
		high := ranks.right(1).and(word(0x5555))
		indices := ranks.and(word(0x5555)).xor(high).left(1).or(high)
		block[2+half] = indices.xor(swap).unless(solid)
	}
	return block
}

func pack565(c rgb) words {
	return c[red].right(3).left(11).or(c[green].right(2).left(5)).or(c[blue].right(3))
}

type colorBlock struct {
	texels                        [16]rgb
	sum, weights, lowest, highest rgb
}

func loadColorBlock() *colorBlock {
	b := new(colorBlock)
	var sum [3]total[words]
	for y := range 4 {
		row := loadRow(y, forStoreBlocks, func(w words) words { return w })
		for x := range 4 {
			redGreen, blueAlpha := row[2*x], row[2*x+1]
			b.texels[4*y+x] = rgb{redGreen.and(word(255)), redGreen.rightUnsigned(8), blueAlpha.and(word(255))}
			for c, v := range b.texels[4*y+x] {
				sum[c].join(v, words.add)
			}
		}
	}
	for c := range 3 {
		top := word(1<<channelBits[c] - 1)
		b.sum[c] = sum[c].value
		b.weights[c] = broadcast(field(jobPointer, "job_weights").Offset(4 * c))
		b.lowest[c] = top.and(b.sum[c].equal(word(16 * 255)))
		b.highest[c] = top.unless(b.sum[c].equal(word(0)))
	}
	return b
}

func (b *colorBlock) endpoint(level words, c int) words {
	return expand(level.clamp(b.lowest[c], b.highest[c]), c)
}

// project also returns the positions' extent.
func (b *colorBlock) project(direction rgb) (positions [16]words, low, high words) {
	var least, most total[words]
	for i, texel := range b.texels {
		positions[i] = texel.dot(direction)
		least.join(positions[i], words.min)
		most.join(positions[i], words.max)
	}
	return positions, least.value, most.value
}

func (b *colorBlock) covariance() (matrix [3][3]floats) {
	var products [3][3]total[ints]
	for i := 0; i < 16; i += 2 {
		var two [3]pairs
		for c := range 3 {
			two[c] = pair(b.texels[i][c], b.texels[i+1][c])
			for d := range c + 1 {
				products[c][d].join(two[c].dot(two[d]), ints.add)
			}
		}
	}
	var sums [3]pairs
	var weights [3]floats
	for c := range 3 {
		sums[c] = pair(b.sum[c], word(0))
		weights[c] = b.weights[c].widenUnsigned().float()
		for d := range c + 1 {
			v := products[c][d].value.left(4).sub(sums[c].dot(sums[d])).float()
			matrix[c][d], matrix[d][c] = v.mul(weights[c]), v.mul(weights[d])
		}
	}
	return matrix
}

func (b *colorBlock) principalAxis(iterations int) rgb {
	covariance := b.covariance()
	widest := covariance[red][red]
	axis := [3]floats{covariance[red][red], covariance[green][red], covariance[blue][red]}
	for c := green; c <= blue; c++ {
		ifWider := covariance[c][c].ifGreater(widest)
		widest = widest.max(covariance[c][c])
		for d := range axis {
			axis[d] = ifWider(covariance[d][c], axis[d])
		}
	}
	for range iterations {
		v := axis
		for c, row := range covariance {
			axis[c] = row[0].mul(v[0]).add(row[1].mul(v[1])).add(row[2].mul(v[2]))
		}
	}
	return direction(axis)
}

func direction(v [3]floats) rgb {
	factor := float(126).div(v[0].abs().add(v[1].abs()).add(v[2].abs()).max(float(1)))
	return rgb{v[0].mul(factor).round(), v[1].mul(factor).round(), v[2].mul(factor).round()}
}

const tenths = 10

func cutAt(low, high words, tenth int) words {
	return high.sub(low).scale(word(tenth * (1 << 15 / tenths))).add(low)
}
