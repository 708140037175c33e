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
	return &field{
		Grid:       grid,
		components: components,
		values:     make([]float32, components*count),
		covered:    make([]bool, count),
		padding:    padding,
	}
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
		grey := textures.NewGrey16(f.Width, f.Height)
		each(func(i int, v []float32) { grey.Pix[i] = word(v[0]) })
		return grey
	}
	words := textures.New[uint16](f.Width, f.Height)
	each(func(i int, v []float32) {
		*(*[4]uint16)(words.Pix[4*i:]) = [4]uint16{word(v[0]), word(v[1]), word(v[2]), math.MaxUint16}
	})
	return words
}
