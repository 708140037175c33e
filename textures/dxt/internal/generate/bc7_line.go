package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanesBytes = 64 // the size of a dxt.lanes
	wholeShare = 1 << 13
)

// lanesAt is the present blocks' part of element i of an array of dxt.lanes.
func lanesAt(pointer reg.Register, name string, i int) variable[words] {
	return variable[words]{field(pointer, name).Offset(i*lanesBytes).Idx(firstBlock, 2)}
}

func loadTexels() {
	for y := range 4 {
		for i, two := range loadRow(y, inOrder, func(w words) words { return w }) {
			texel, c := 4*y+i/2, i%2*2
			lanesAt(jobPointer, "bc7Job_texels", 16*c+texel).set(two.and(word(255)).sub(word(128)))
			lanesAt(jobPointer, "bc7Job_texels", 16*(c+1)+texel).set(two.rightUnsigned(8).sub(word(128)))
		}
	}
}

// lineBlock has an element in each slice for each of the line's channels.
type lineBlock struct {
	spec        plan
	values      [][16]words
	sum, scales []words
	weights     []floats
	member      [16]words
	count       words
}

type lineEnds [2][]words

func (b *lineBlock) setting(name string) words { return broadcast(b.spec("lineSpec_" + name)) }

func loadLineBlock(channels int) *lineBlock {
	b := &lineBlock{spec: follow("bc7Job_spec"), values: make([][16]words, channels), count: word(0)}
	scalar(func() { out.MOVQ(field(jobPointer, "bc7Job_line"), linePointer) })
	members := lanesAt(linePointer, "fittedLine_members", 0).get()
	for i := range b.member {
		b.member[i] = members.left(15 - i).right(15)
		b.count = b.count.sub(b.member[i])
	}
	for c := range channels {
		scalar(func() {
			out.IMUL3L(operand.U32(16*lanesBytes), b.spec("lineSpec_channel").Offset(4*c), rowPointer.As32())
			out.ADDQ(jobPointer, rowPointer)
		})
		var sum total[words]
		for i := range 16 {
			b.values[c][i] = lanesAt(rowPointer, "bc7Job_texels", i).get().and(b.member[i])
			sum.join(b.values[c][i], words.add)
		}
		scale := broadcast(field(jobPointer, "bc7Job_lineScales").Offset(4 * c))
		b.sum = append(b.sum, sum.value)
		b.scales = append(b.scales, scale)
		b.weights = append(b.weights, scale.mul(scale).float())
	}
	return b
}

func fitLines(channels int) {
	b := loadLineBlock(channels)
	positions := b.project(b.principalAxis())
	shareOf := sharesBetween(b.extent(&positions))
	var shares [16]words
	for i, p := range positions {
		shares[i] = shareOf(p)
	}
	least := newVariable(repeating[ints](math.MaxInt32))
	var ranks [16]variable[words]
	forEach(b.spec("lineSpec_starts"), 3, func(start []operand.Mem) {
		offset := broadcast(start[0])
		factor := broadcast(start[1])
		passes := start[2]
		top := b.setting("top")
		for i, share := range shares {
			ranks[i] = newVariable(share.add(offset).scale(factor).clamp(word(0), top.and(b.member[i])))
		}
		repeat(passes, func() {
			levels := b.quantize(b.leastSquares(&ranks))
			ends := b.expand(levels)
			cost := b.rankAndCost(ends, &ranks)
			before := least.get()
			least.set(before.min(cost))
			b.keepWhere(before.greater(cost), levels, &ranks)
		})
	})
	cost := least.get()
	lanesAt(linePointer, "fittedLine_cost", 0).set(cost.and(repeating[ints](math.MaxInt16)).words())
	lanesAt(linePointer, "fittedLine_cost", 1).set(cost.right(15).words())
}

func (b *lineBlock) keepWhere(better words, levels lineEnds, ranks *[16]variable[words]) {
	for e := range levels {
		for c, level := range levels[e] {
			setWhere(better, lanesAt(linePointer, "fittedLine_levels", 4*e+c), level)
		}
	}
	base := b.setting("top").add(word(1))
	for y := range 4 {
		row := ranks[4*y+3].get()
		for x := 2; x >= 0; x-- {
			row = row.mul(base).add(ranks[4*y+x].get())
		}
		setWhere(better, lanesAt(linePointer, "fittedLine_ranks", y), row)
	}
}

func (b *lineBlock) principalAxis() []words {
	var products [4][4]total[ints]
	for i := 0; i < 16; i += 2 {
		var two [4]pairs
		for c, values := range b.values {
			two[c] = pair(values[i], values[i+1])
			for d := range c + 1 {
				products[c][d].join(two[c].dot(two[d]), ints.add)
			}
		}
	}
	count := b.count.widenUnsigned()
	var covariance [4][4]floats
	var sums [4]pairs
	for c, sum := range b.sum {
		sums[c] = pair(sum, word(0))
		for d := range c + 1 {
			v := products[c][d].value.mul(count).sub(sums[c].dot(sums[d])).float()
			covariance[c][d], covariance[d][c] = v.mul(b.weights[c]), v.mul(b.weights[d])
		}
	}
	widest := covariance[0][0]
	var column [4]floats
	for d := range b.values {
		column[d] = covariance[d][0]
	}
	for c := 1; c < len(b.values); c++ {
		ifWider := covariance[c][c].ifGreater(widest)
		widest = widest.max(covariance[c][c])
		for d := range b.values {
			column[d] = ifWider(covariance[d][c], column[d])
		}
	}
	var axis []floats
	for c := range b.values {
		var sum total[floats]
		for d := range b.values {
			sum.join(covariance[c][d].mul(column[d]), floats.add)
		}
		axis = append(axis, sum.value)
	}
	return lineDirection(axis)
}

func lineDirection(v []floats) (along []words) {
	var length total[floats]
	for _, component := range v {
		length.join(component.abs(), floats.add)
	}
	factor := float(126).div(length.value.max(float(1)))
	for _, component := range v {
		along = append(along, component.mul(factor).round())
	}
	return along
}

func dot(a, b []words) words {
	var sum total[words]
	for c := range a {
		sum.join(a[c].mul(b[c]), words.add)
	}
	return sum.value
}

func (b *lineBlock) texel(i int) (texel []words) {
	for _, values := range b.values {
		texel = append(texel, values[i])
	}
	return texel
}

func (b *lineBlock) project(along []words) (positions [16]words) {
	for i := range positions {
		positions[i] = dot(b.texel(i), along)
	}
	return positions
}

func (b *lineBlock) extent(positions *[16]words) (low, high words) {
	var least, most total[words]
	for i, p := range positions {
		// A texel that is no member lies at 0.
		least.join(p.or(word(math.MaxInt16).unless(b.member[i])), words.min)
		most.join(p.or(word(math.MinInt16).unless(b.member[i])), words.max)
	}
	return least.value, most.value
}

func sharesBetween(low, high words) func(position words) words {
	span := high.sub(low).max(word(1))
	stretch := float(20000).div(span.widenUnsigned().float()).round()
	toShare := float(wholeShare << 15).div(span.mul(stretch).widenUnsigned().float()).round()
	return func(position words) words { return position.clamp(low, high).sub(low).mul(stretch).scale(toShare) }
}

func (b *lineBlock) leastSquares(ranks *[16]variable[words]) (ends lineEnds) {
	var r, rr total[words]
	var rx [4]total[words]
	for i := range ranks {
		rank := ranks[i].get()
		r.join(rank, words.add)
		rr.join(rank.mul(rank), words.add)
		for c, values := range b.values {
			rx[c].join(rank.mul(values[i]), words.add)
		}
	}
	minusR := word(0).sub(r.value)
	centre := pair(b.count, minusR)
	perSpread := float(16).div(centre.dot(pair(rr.value, r.value)).float().max(float(1)))
	perCount := float(1).div(b.count.widenUnsigned().float())
	fromMean := [2]floats{minusR.float().mul(perCount), b.setting("top").mul(b.count).add(minusR).float().mul(perCount)}
	ends = b.newEnds()
	together(len(b.values), func(c int) {
		slope := centre.dot(pair(rx[c].value, b.sum[c])).float().mul(perSpread)
		mean := b.sum[c].left(4).float().mul(perCount)
		for e := range ends {
			ends[e][c] = mean.add(slope.mul(fromMean[e])).round().clamp(word(-128*16), word(127*16)).add(word(128 * 16))
		}
	})
	return ends
}

func (b *lineBlock) newEnds() lineEnds {
	return lineEnds{make([]words, len(b.values)), make([]words, len(b.values))}
}

func (b *lineBlock) quantize(ends lineEnds) lineEnds {
	toLevel, perStep, step := b.setting("toLevel"), b.setting("perStep"), b.setting("step")
	highest := b.setting("highest").add(word(1)).sub(step)
	parities := [2]words{b.setting("parities"), broadcast(b.spec("lineSpec_parities").Offset(4))}
	sixteenths := [2]words{parities[0].left(4), parities[1].left(4)}
	choices := [2]lineEnds{b.newEnds(), b.newEnds()}
	var gains [2]total[words]
	together(2, func(e int) {
		for c, end := range ends[e] {
			exact := end.scale(toLevel)
			var misses [2]words
			for p, parity := range parities {
				choices[p][e][c] = exact.sub(sixteenths[p]).scale(perStep).mul(step).clamp(word(0), highest).add(parity)
				misses[p] = exact.sub(choices[p][e][c].left(4)).abs()
			}
			gains[e].join(misses[0].sub(misses[1]).mul(b.scales[c]), words.add)
		}
	})
	levels := b.newEnds()
	shared := b.setting("shared")
	for e := range levels {
		second := gains[e].value.add(gains[1-e].value.and(shared)).greater(word(0))
		for c := range levels[e] {
			levels[e][c] = second.pick(choices[1][e][c], choices[0][e][c])
		}
	}
	return levels
}

func (b *lineBlock) expand(levels lineEnds) lineEnds {
	ends := b.newEnds()
	toByte := b.setting("toByte")
	for e := range ends {
		for c, level := range levels[e] {
			ends[e][c] = level.mul(toByte).rightUnsigned(8).sub(word(128))
		}
	}
	return ends
}

// rankAndCost is rankAlong and cost in one pass over the texels.
func (b *lineBlock) rankAndCost(ends lineEnds, ranks *[16]variable[words]) ints {
	var line []floats
	var doubled []words
	for c, weight := range b.weights {
		difference := ends[1][c].sub(ends[0][c])
		line = append(line, difference.float().mul(weight))
		doubled = append(doubled, difference.left(1))
	}
	along := lineDirection(line)
	shareOf := sharesBetween(dot(ends[0], along), dot(ends[1], along))
	toRank := b.setting("top").mul(word(1 << 15 / wholeShare))
	perTop := b.setting("perTop")
	var sum total[ints]
	for i := 0; i < 16; i += 4 {
		var misses [4][4]words
		together(4, func(k int) {
			rank := shareOf(dot(b.texel(i+k), along)).scale(toRank).and(b.member[i+k])
			ranks[i+k].set(rank)
			mix := rank.left(6).scale(perTop).left(8)
			for c, values := range b.values {
				misses[k][c] = ends[0][c].sub(values[i+k]).add(doubled[c].scale(mix)).mul(b.scales[c]).and(b.member[i+k])
			}
		})
		for c := range b.values {
			first, second := pair(misses[0][c], misses[1][c]), pair(misses[2][c], misses[3][c])
			sum.join(first.dot(first).add(second.dot(second)), ints.add)
		}
	}
	return sum.value
}
