package dxt

import (
	"math"
	"math/bits"
	"slices"

	"patina/textures"
)

// Trying all 64 partitions of a block costs too much. This file lists the few in which
// each subset lies nearest to some line.

// partition is a way to share a block's texels among two or three lines. The assembly reads its fields by name.
type partition struct {
	number int32
	// texels lists those of every subset but the largest, which is what is left. It is padded with noTexel.
	texels [2][8]int32
	// perCount is 1 over the size of each, and lastly of the largest, in 2¹⁵ths.
	perCount [3]int32
}

const (
	noTexel = 16
	// shortlistLength is how many partitions are kept in order of promise.
	shortlistLength = 3
)

// subsetMasks has a bit for each texel of a subset: by the number of subsets, the partition and the subset.
var subsetMasks = func() (masks [4][64][3]uint16) {
	for count := 1; count <= 3; count++ {
		for number := range 64 {
			subsets, _ := bc7Partition(count, number)
			for i, subset := range subsets {
				masks[count][number][subset] |= 1 << i
			}
		}
	}
	return masks
}()

// firstPartitions relies on the format listing the most useful ones first.
func firstPartitions(subsets, count int) (list []partition) {
	for number := range count {
		masks := slices.Clone(subsetMasks[subsets][number][:subsets])
		slices.SortStableFunc(masks, func(a, b uint16) int { return bits.OnesCount16(a) - bits.OnesCount16(b) })
		p := partition{number: int32(number)}
		for s, mask := range masks {
			p.perCount[s] = math.MaxInt16 / int32(bits.OnesCount16(mask))
			if s == subsets-1 {
				break
			}
			for i := range p.texels[s] {
				p.texels[s][i] = int32(bits.TrailingZeros16(mask))
				mask &= mask - 1
			}
		}
		list = append(list, p)
	}
	return list
}

// moments are some texels' sums, and the sums of their products in 2¹⁵ths.
type moments struct {
	sum      [4]int32
	products [4][4]int32
}

func (m *moments) add(other *moments, sign int32, channels int) {
	for c := range channels {
		m.sum[c] += sign * other.sum[c]
		for d := range c + 1 {
			m.products[c][d] += sign * other.products[c][d]
		}
	}
}

// lineShare is how much of the scatter along a line its ranks take up, in 2¹⁵ths.
const lineShare = 32200

// residual estimates what the best line leaves of some texels' scatter. That is the trace of
// their covariance less its largest eigenvalue, for which the Frobenius norm stands in.
func (m *moments) residual(perCount int32, channels int) int32 {
	var trace, squares int32
	for c := range channels {
		mean := scale(m.sum[c], perCount)
		for d := range c + 1 {
			v := m.products[c][d] - scale(mean, m.sum[d])
			if d == c {
				trace += v
				squares += v * v
			} else {
				squares += 2 * v * v
			}
		}
	}
	return trace - scale(round(textures.Sqrt(float32(squares))), lineShare)
}

// texelMoments are about the block's mean, at a scale where those of all its texels fit 16 bits.
func (j *bc7Job) texelMoments(lane, channels int) (each [noTexel + 1]moments) {
	var offsets [4][16]int32
	furthest := int32(1)
	for c := range channels {
		var sum int32
		for i := range 16 {
			sum += int32(j.texels[c][i][lane])
		}
		for i := range 16 {
			offsets[c][i] = 16*int32(j.texels[c][i][lane]) - sum
			furthest = max(furthest, distance(offsets[c][i], 0))
		}
	}
	stretch := round(28000 / float32(furthest))
	for i := range 16 {
		m := &each[i]
		for c := range channels {
			m.sum[c] = scale(offsets[c][i]*stretch, j.scales[c]<<8)
			for d := range c + 1 {
				m.products[c][d] = scale(m.sum[c], m.sum[d])
			}
		}
	}
	return each
}

// shortlistPartitions puts the most promising of j.partitions in j.shortlist, as their numbers under their scores.
func (j *bc7Job) shortlistPartitions(subsets, channels int) {
	for lane := range j.count {
		each := j.texelMoments(lane, channels)
		var all moments
		for i := range 16 {
			all.add(&each[i], 1, channels)
		}
		for place := range j.shortlist {
			j.shortlist[place][lane] = math.MaxInt16
		}
		for _, p := range j.partitions {
			rest := all
			var residual int32
			for s := range subsets - 1 {
				var subset moments
				for _, i := range p.texels[s] {
					subset.add(&each[i], 1, channels)
				}
				residual += subset.residual(p.perCount[s], channels)
				rest.add(&subset, -1, channels)
			}
			residual += rest.residual(p.perCount[subsets-1], channels)
			score := min(round(textures.Sqrt(float32(max(residual, 0))*32)), 511)
			entry := int16(score<<6 | p.number)
			for place := range j.shortlist {
				held := &j.shortlist[place][lane]
				*held, entry = min(*held, entry), max(*held, entry)
			}
		}
	}
}
