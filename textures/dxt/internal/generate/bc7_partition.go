package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
)

const (
	noTexel         = 16
	shortlistLength = 3
	lineShare       = 32200
)

// moments are the sums by channel, and then the lower triangle of the products by rows.
type moments []words

func (m moments) combine(other moments, with func(a, b words) words) (result moments) {
	for i := range m {
		result = append(result, with(m[i], other[i]))
	}
	return result
}

func (m moments) add(other moments) moments { return m.combine(other, words.add) }
func (m moments) sub(other moments) moments { return m.combine(other, words.sub) }

func (m moments) residual(perCount words, channels int) words {
	var trace total[words]
	var diagonal, others []words
	products := m[channels:]
	for c := range channels {
		mean := m[c].scale(perCount)
		for d := range c + 1 {
			v := products[0].sub(mean.scale(m[d]))
			products = products[1:]
			if d == c {
				trace.join(v, words.add)
				diagonal = append(diagonal, v)
			} else {
				others = append(others, v)
			}
		}
	}
	norm := sumOfSquares(diagonal).add(sumOfSquares(others).left(1)).float().sqrt().round()
	return trace.value.sub(norm.scale(word(lineShare)))
}

func sumOfSquares(list []words) ints {
	list = append(list, word(0))
	var sum total[ints]
	for i := 0; i+1 < len(list); i += 2 {
		two := pair(list[i], list[i+1])
		sum.join(two.dot(two), ints.add)
	}
	return sum.value
}

// texelMoments also returns their sum.
func texelMoments(channels int) (each table, all moments) {
	offsets := make([][16]words, channels)
	furthest := word(1)
	var scales []words
	for c := range channels {
		var values [16]words
		for i := range values {
			values[i] = lanesAt(jobPointer, "bc7Job_texels", 16*c+i).get()
		}
		sum := fold(values[:], words.add)
		for i, v := range values {
			offsets[c][i] = v.left(4).sub(sum)
			furthest = furthest.max(offsets[c][i].abs())
		}
		scales = append(scales, broadcast(field(jobPointer, "bc7Job_scales").Offset(4*c)).left(8))
	}
	stretch := float(28000).div(furthest.widenUnsigned().float()).round()
	each = newTable(noTexel+1, channels+channels*(channels+1)/2)
	for range each.columns {
		all = append(all, word(0))
	}
	each.set(noTexel, all...)
	for i := range 16 {
		var m moments
		for c := range channels {
			m = append(m, offsets[c][i].mul(stretch).scale(scales[c]))
		}
		for c := range channels {
			for d := range c + 1 {
				m = append(m, m[c].scale(m[d]))
			}
		}
		each.set(i, m...)
		all = all.add(m)
	}
	return each, all
}

func shortlistPartitions(subsets, channels int) {
	each, all := texelMoments(channels)
	for place := range shortlistLength {
		lanesAt(jobPointer, "bc7Job_shortlist", place).set(word(math.MaxInt16))
	}
	forEach(field(jobPointer, "bc7Job_partitions"), 20, func(p []operand.Mem) {
		number, texels, perCount := p[0], p[1:17], p[17:]
		rest := all
		var residual total[words]
		for s := range subsets - 1 {
			subset := moments(each.get(texels[8*s]))
			for _, i := range texels[8*s+1:][:7] {
				subset = subset.add(each.get(i))
			}
			rest = rest.sub(subset)
			residual.join(subset.residual(broadcast(perCount[s]), channels), words.add)
		}
		residual.join(rest.residual(broadcast(perCount[subsets-1]), channels), words.add)
		score := residual.value.max(word(0)).widenUnsigned().left(5).float().sqrt().round().min(word(511))
		entry := score.left(6).or(broadcast(number))
		for place := range shortlistLength {
			slot := lanesAt(jobPointer, "bc7Job_shortlist", place)
			held := slot.get()
			slot.set(held.min(entry))
			entry = held.max(entry)
		}
	})
}
