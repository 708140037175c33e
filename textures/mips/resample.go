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
	if len(r.filters) == 0 {
		return
	}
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

// averageOfTaps sums down the source's columns and then across those sums, two taps to a pass.
func (r resampler) averageOfTaps(area image.Rectangle) func(means []float32, l lane, y int) {
	var passes [][][2]tap
	left, right := r.src.Width, 0
	for x := range area.Dx() {
		for i, pair := range inPairs(r.across.taps(area.Min.X + x)) {
			if i == len(passes) {
				passes = append(passes, make([][2]tap, area.Dx()))
			}
			passes[i][x] = pair
			left = min(left, pair[0].index, pair[1].index)
			right = max(right, pair[0].index+1, pair[1].index+1)
		}
	}
	columns := make([]float32, right)
	return func(means []float32, l lane, y int) {
		clear(columns[left:])
		for _, pair := range inPairs(r.down.taps(y)) {
			start := 4*left + l.component
			upper, lower := r.src.Row(pair[0].index), r.src.Row(pair[1].index)
			addRows(columns[left:], l.of, upper[start:], lower[start:], pair[0].weight, pair[1].weight)
		}
		clear(means)
		for _, pass := range passes {
			addTaps(means, columns, pass)
		}
	}
}

// inPairs makes up an odd number with a tap of no weight.
func inPairs(taps []tap) (pairs [][2]tap) {
	taps = append(taps, tap{index: taps[0].index})
	for ; len(taps) >= 2; taps = taps[2:] {
		pairs = append(pairs, [2]tap(taps))
	}
	return pairs
}

func addRows(sums []float32, t *table, upper, lower []uint8, upperWeight, lowerWeight float32) {
	_, lower = t[0], lower[:len(upper)]
	for x := range sums {
		sums[x] += t[upper[4*x]]*upperWeight + t[lower[4*x]]*lowerWeight
	}
}

func addTaps(sums, columns []float32, pass [][2]tap) {
	for x := range sums[:len(pass)] {
		first, second := &pass[x][0], &pass[x][1]
		sums[x] += columns[first.index]*first.weight + columns[second.index]*second.weight
	}
}
