package bake

import (
	"math"

	"patina/materials"
	"patina/textures"
)

// field is the values of a bake, one or three for each texel.
type field struct {
	textures.Grid
	components int
	values     []float32
	covered    []bool
	padding    int
	// samples is how many rays each value is the mean of.
	samples int
}

func newField(grid textures.Grid, components, padding int) *field {
	count := grid.Width * grid.Height
	return &field{Grid: grid, components: components, values: make([]float32, components*count), covered: make([]bool, count), padding: padding}
}

func (f *field) at(i int) []float32 { return f.values[f.components*i:][:f.components] }

// blend moves a texel toward a value by some share.
func (f *field) blend(x, y int, value materials.RGB, share float32) {
	f.covered[y*f.Width+x] = true
	held := f.at(y*f.Width + x)
	for c := range held {
		held[c] = textures.Mix(held[c], value[c], share)
	}
}

// change edits every covered texel.
func (f *field) change(edit func(value []float32)) {
	textures.Bands(f.Height, func(top, bottom int) {
		for i := top * f.Width; i < bottom*f.Width; i++ {
			if f.covered[i] {
				edit(f.at(i))
			}
		}
	})
}

// noise is some five deviations of a value. A lattice's error falls as samples^−¾.
func (f *field) noise() float32 { return 1.6 * float32(math.Pow(float64(f.samples), -0.75)) }

// tolerance is how far noise may move a value.
func tolerance(noise, value float32, relative bool) float32 {
	if relative {
		return 8*noise*value + 1e-3
	}
	return noise
}

func within(step, limit float32) bool { return step*step <= limit*limit }

// filtered averages each block of texels, which completes the pattern of rays.
// A neighbour that differs by more than noise could is across an edge, and is left out.
func (f *field) filtered(relative bool) *field {
	out := *f
	out.values = make([]float32, len(f.values))
	noise := f.noise()
	textures.Bands(f.Height, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			for x := range f.Width {
				if i := y*f.Width + x; f.covered[i] {
					for c := range f.components {
						out.values[f.components*i+c] = f.mean(x, y, c, noise, relative)
					}
				}
			}
		}
	})
	return &out
}

func (f *field) mean(x, y, component int, noise float32, relative bool) float32 {
	own := f.values[f.components*(y*f.Width+x)+component]
	limit := tolerance(noise, own, relative)
	var sum, count float32
	left, right := max(x-block/2, 0), min(x+block/2+1, f.Width)
	for row := max(y-block/2, 0); row < min(y+block/2+1, f.Height); row++ {
		for i := row*f.Width + left; i < row*f.Width+right; i++ {
			if step := f.values[f.components*i+component] - own; f.covered[i] && within(step, limit) {
				sum, count = sum+step, count+1
			}
		}
	}
	return own + sum/count
}

// image pads the values and stores them in 16 bits.
func (f *field) image() textures.Image {
	from := textures.NewPadding(f.Width, f.Height, f.covered, min(f.padding, textures.Everywhere))
	each := func(store func(i int, value []float32)) {
		textures.Bands(f.Height, func(top, bottom int) {
			for i := top * f.Width; i < bottom*f.Width; i++ {
				store(i, f.at(int(from[i])))
			}
		})
	}
	word := textures.Quantize[uint16]
	if f.components == 1 {
		plane := textures.NewPlane(f.Width, f.Height)
		each(func(i int, v []float32) { plane.Pix[i] = word(v[0]) })
		return plane
	}
	words := textures.New[uint16](f.Width, f.Height)
	each(func(i int, v []float32) {
		*(*[4]uint16)(words.Pix[4*i:]) = [4]uint16{word(v[0]), word(v[1]), word(v[2]), math.MaxUint16}
	})
	return words
}
