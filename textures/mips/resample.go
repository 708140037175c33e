package mips

import (
	"image"

	"patina/textures"
)

// axis maps one side of the source onto the same side of the result.
type axis struct {
	from, to int
	wrap     bool
}

type tap struct {
	index  int
	weight float32
}

// taps lists the source texels that make result texel i.
func (a axis) taps(i int) []tap {
	if a.to > a.from {
		// The centre, in units of 1/(2·to) source texels, counted from that of texel −1.
		centre, unit := (2*i+1)*a.from+a.to, 2*a.to
		before, share := centre/unit-1, float32(centre%unit)/float32(unit)
		return []tap{{a.inside(before), 1 - share}, {a.inside(before + 1), share}}
	}
	var list []tap
	start, end := i*a.from, (i+1)*a.from
	for j := start / a.to; j*a.to < end; j++ {
		overlap := min((j+1)*a.to, end) - max(j*a.to, start)
		list = append(list, tap{j, float32(overlap) / float32(a.from)})
	}
	return list
}

func (a axis) inside(i int) int {
	if a.wrap {
		return (i + a.from) % a.from
	}
	return min(max(i, 0), a.from-1)
}

// touching returns the span of smaller texels that read a span of the source.
func (a axis) touching(start, end int) (int, int) {
	return start * a.to / a.from, (end*a.to + a.from - 1) / a.from
}

func (a axis) halves() bool { return a.from == 2*a.to }

type resampler struct {
	dst, src     *textures.Bytes
	across, down axis
	filters      []filter
}

func newResampler(dst, src *textures.Bytes, rules Rules, wrap [2]bool) resampler {
	return resampler{dst, src, axis{src.Width, dst.Width, wrap[0]}, axis{src.Height, dst.Height, wrap[1]}, rules.filters()}
}

// fill computes one rectangle of the result.
func (r resampler) fill(area image.Rectangle) {
	average := r.averageOfFour(area)
	if !r.across.halves() || !r.down.halves() {
		average = r.averageOfTaps(area)
	}
	var means laneRows
	for i := range means {
		means[i] = make([]float32, area.Dx())
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, f := range r.filters {
			for i, l := range f.lanes {
				average(means[i], l, y)
			}
			f.store(r.dst.Row(y)[4*area.Min.X+f.lanes[0].component:], &means)
		}
	}
}

// averageOfFour is the quick form of averageOfTaps for sides that halve exactly.
func (r resampler) averageOfFour(area image.Rectangle) func(means []float32, l lane, y int) {
	return func(means []float32, l lane, y int) {
		start := 8*area.Min.X + l.component
		meanOfFour(means, l.of, r.src.Row(2 * y)[start:], r.src.Row(2*y + 1)[start:])
	}
}

func meanOfFour(means []float32, t *table, upper, lower []uint8) {
	_, lower = t[0], lower[:len(upper)]
	for x := range means {
		right := 8*x + 4
		means[x] = (t[upper[right]] + t[lower[right]] + (t[upper[right-4]] + t[lower[right-4]])) * 0.25
	}
}

func (r resampler) averageOfTaps(area image.Rectangle) func(means []float32, l lane, y int) {
	columns := make([][]tap, area.Dx())
	for x := range columns {
		columns[x] = r.across.taps(area.Min.X + x)
	}
	return func(means []float32, l lane, y int) {
		clear(means)
		for _, down := range r.down.taps(y) {
			row := r.src.Row(down.index)[l.component:]
			for x, taps := range columns {
				var sum float32
				for _, across := range taps {
					sum += l.of[row[4*across.index]] * across.weight
				}
				means[x] += sum * down.weight
			}
		}
	}
}
