package photo

import (
	"math"
	"slices"

	"patina/textures"
)

// field is one number for each texel.
type field struct {
	width, height int
	values        []float32
}

func newField(width, height int) *field { return &field{width, height, make([]float32, width*height)} }

func (f *field) row(y int) []float32 { return f.values[y*f.width:][:f.width] }

// blurred is two passes of a box of some radius, each way.
func (f *field) blurred(radius int, wrap [2]bool) *field {
	return f.boxAcross(radius, wrap[0]).boxAcross(radius, wrap[0]).boxDown(radius, wrap[1]).boxDown(radius, wrap[1])
}

func (f *field) boxAcross(radius int, wrap bool) *field {
	out := newField(f.width, f.height)
	share := 1 / float32(2*radius+1)
	textures.Parallel(f.height, func(y int) {
		from, to := f.row(y), out.row(y)
		var sum float32
		for x := -radius; x <= radius; x++ {
			sum += from[textures.Within(x, f.width, wrap)]
		}
		for x := range to {
			to[x] = sum * share
			sum += from[textures.Within(x+radius+1, f.width, wrap)] - from[textures.Within(x-radius, f.width, wrap)]
		}
	})
	return out
}

func (f *field) boxDown(radius int, wrap bool) *field {
	out := newField(f.width, f.height)
	share := 1 / float32(2*radius+1)
	sums := make([]float32, f.width)
	for y := -radius; y <= radius; y++ {
		for x, v := range f.row(textures.Within(y, f.height, wrap)) {
			sums[x] += v
		}
	}
	for y := range f.height {
		to := out.row(y)
		entering := f.row(textures.Within(y+radius+1, f.height, wrap))
		leaving := f.row(textures.Within(y-radius, f.height, wrap))
		for x := range to {
			to[x] = sums[x] * share
			sums[x] += entering[x] - leaving[x]
		}
	}
	return out
}

// quantiles go by a sample of the values.
func (f *field) quantiles(shares ...float32) (values []float32) {
	const count, prime = 8192, 2654435761 // its multiples never fall into step with a pattern
	sample := make([]float32, count)
	for i := range sample {
		sample[i] = f.values[uint64(i)*prime%uint64(len(f.values))]
	}
	slices.Sort(sample)
	for _, share := range shares {
		values = append(values, sample[int(share*(count-1))])
	}
	return values
}

func (f *field) grey16() *textures.Grey16 {
	img := textures.NewGrey16(f.width, f.height)
	for i, v := range f.values {
		img.Pix[i] = uint16(textures.Saturate(v)*math.MaxUint16 + 0.5)
	}
	return img
}
