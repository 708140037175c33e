package weather

import "patina/textures"

// greyPicture is one number for each texel of a material.
type greyPicture struct {
	textures.Grid
	wrap [2]bool
	pix  []float32
}

func newGreyPicture(grid textures.Grid, wrap [2]bool) *greyPicture {
	return &greyPicture{grid, wrap, make([]float32, grid.Width*grid.Height)}
}

func (g *greyPicture) fill(value func(x, y int) float32) {
	textures.Bands(g.Height, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			for x := range g.Width {
				g.pix[y*g.Width+x] = value(x, y)
			}
		}
	})
}

func (g *greyPicture) at(x, y int) float32 { return g.row(y)[within(x, g.Width, g.wrap[0])] }

func (g *greyPicture) row(y int) []float32 {
	return g.pix[within(y, g.Height, g.wrap[1])*g.Width:][:g.Width]
}

func within(at, size int, wrap bool) int {
	switch {
	case uint(at) < uint(size):
		return at
	case wrap:
		return (at%size + size) % size
	}
	return min(max(at, 0), size-1)
}

// merge combines a row of neighbours into a row of results.
type merge func(into, from []float32)

// filtered merges the texels within a square about each one: first down, and then across.
func (g *greyPicture) filtered(radius int, combine merge) *greyPicture {
	out := newGreyPicture(g.Grid, g.wrap)
	textures.Bands(g.Height, func(top, bottom int) {
		wide := make([]float32, g.Width+2*radius)
		column := wide[radius:][:g.Width]
		for y := top; y < bottom; y++ {
			copy(column, g.row(y-radius))
			for k := 1 - radius; k <= radius; k++ {
				combine(column, g.row(y+k))
			}
			for k := 1; k <= radius; k++ {
				wide[radius-k] = column[within(-k, g.Width, g.wrap[0])]
				wide[radius+g.Width-1+k] = column[within(g.Width-1+k, g.Width, g.wrap[0])]
			}
			into := out.row(y)
			copy(into, wide)
			for k := 1; k <= 2*radius; k++ {
				combine(into, wide[k:][:g.Width])
			}
		}
	})
	return out
}

func (g *greyPicture) blurred(radius int) *greyPicture {
	out := g.filtered(radius, func(into, from []float32) {
		for i, v := range from {
			into[i] += v
		}
	})
	scale := 1 / float32((2*radius+1)*(2*radius+1))
	for i := range out.pix {
		out.pix[i] *= scale
	}
	return out
}

// closed fills in whatever is darker than its surroundings and narrower than the square.
func (g *greyPicture) closed(radius int) *greyPicture {
	lightest := g.filtered(radius, func(into, from []float32) {
		for i, v := range from {
			into[i] = max(into[i], v)
		}
	})
	return lightest.filtered(radius, func(into, from []float32) {
		for i, v := range from {
			into[i] = min(into[i], v)
		}
	})
}
