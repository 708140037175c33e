package weather

import (
	"patina/textures"
)

// blur averages each field over blocks of texels, some times over. It takes nothing from other islands.
func (s *Site) blur(times int, fields ...[]float32) { s.filter(times, 1, fields) }

// soften is a blur of about half a texel.
func (s *Site) soften(fields ...[]float32) { s.filter(1, 0.22, fields) }

// filter mixes each surfel with its neighbours on two sides, across and then down.
func (s *Site) filter(times int, weight float32, fields [][]float32) {
	neighbours := [2][][2]int32{s.neighbours(1), s.neighbours(s.width)}
	scale := 1 / (1 + 2*weight)
	spare := make([]float32, len(s.surfels))
	pass := func(into, from []float32, beside [][2]int32) {
		inRuns(len(into), func(first, end int) {
			for i := first; i < end; i++ {
				into[i] = (from[i] + weight*(from[beside[i][0]]+from[beside[i][1]])) * scale
			}
		})
	}
	for _, field := range fields {
		for range times {
			pass(spare, field, neighbours[0])
			pass(field, spare, neighbours[1])
		}
	}
}

// neighbours finds the surfels some texels before and after each one. Where one is not a
// neighbour in space too, the surfel stands in for it.
func (s *Site) neighbours(stride int) [][2]int32 {
	found := make([][2]int32, len(s.surfels))
	s.each(func(i int, at *surfel) {
		for side, texel := range [2]int{int(at.texel) - stride, int(at.texel) + stride} {
			found[i][side] = int32(i)
			if texel < 0 || texel >= len(s.surfelAt) || s.surfelAt[texel] == noSurfel {
				continue
			}
			if gap := s.surfels[s.surfelAt[texel]].position.minus(at.position); gap.dot(gap) <= 16*at.area {
				found[i][side] = s.surfelAt[texel]
			}
		}
	})
	return found
}

// spread blurs a field in space, through a coarse grid, and so across seams.
func (s *Site) spread(field []float32, radius float32) []float32 {
	side := int(1/radius) + 4
	// Each cell holds a sum and its weight.
	cells := make([][2]float32, side*side*side)
	place := func(at *surfel) vec {
		p := at.position
		return vec{saturate(p.x)/radius + 1, saturate(p.y)/radius + 1, saturate(p.z)/radius + 1}
	}
	for i := range s.surfels {
		at := &s.surfels[i]
		p := place(at)
		cell := &cells[(int(p.z+0.5)*side+int(p.y+0.5))*side+int(p.x+0.5)]
		cell[0] += field[i] * at.area
		cell[1] += at.area
	}
	spare := make([][2]float32, len(cells))
	for _, stride := range [3]int{1, side, side * side} {
		inRuns(len(cells), func(from, to int) {
			for i := from; i < to; i++ {
				before, after := &cells[max(i-stride, 0)], &cells[min(i+stride, len(cells)-1)]
				spare[i] = [2]float32{cells[i][0] + 0.6*(before[0]+after[0]), cells[i][1] + 0.6*(before[1]+after[1])}
			}
		})
		cells, spare = spare, cells
	}
	return s.field(func(_ int, at *surfel) float32 {
		p := place(at)
		x, y, z := int(p.x), int(p.y), int(p.z)
		u, v, w := p.x-float32(x), p.y-float32(y), p.z-float32(z)
		var sum, weight float32
		for corner, share := range [4]float32{(1 - v) * (1 - w), v * (1 - w), (1 - v) * w, v * w} {
			pair := cells[((z+corner>>1)*side+y+corner&1)*side+x:]
			sum += share * textures.Mix(pair[0][0], pair[1][0], u)
			weight += share * textures.Mix(pair[0][1], pair[1][1], u)
		}
		return sum / (weight + 1e-20)
	})
}

// histogram holds weighted values from 0 to 1.
type histogram struct {
	bins  [1024]float64
	total float64
}

func (h *histogram) add(value, weight float32) {
	h.bins[int(saturate(value)*float32(len(h.bins)-1))] += float64(weight)
	h.total += float64(weight)
}

// quantile is the value that a share of the weight lies under.
func (h *histogram) quantile(share float32) float32 {
	left := h.total * float64(share)
	for i, weight := range h.bins {
		if weight > 0 && left <= weight {
			return (float32(i) + float32(left/weight)) / float32(len(h.bins)-1)
		}
		left -= weight
	}
	return 1
}
