package bake

import (
	"math"

	"patina/textures"
)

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
	if f.isEvenAround(x, y, component, limit/2) {
		limit *= 3
	}
	var sum, count float32
	left, right := max(x-block/2, 0), min(x+block/2+1, f.Width)
	for row := max(y-block/2, 0); row < min(y+block/2+1, f.Height); row++ {
		for i := row*f.Width + left; i < row*f.Width+right; i++ {
			if step := f.values[f.components*i+component] - own; f.covered[i] && within(step, limit) {
				sum += step
				count++
			}
		}
	}
	return own + sum/count
}

// isEvenAround reports whether the texels a block away are much the same. They cast the
// same rays, so unlike nearer ones they tell an edge from the worst noise.
func (f *field) isEvenAround(x, y, component int, limit float32) bool {
	own := y*f.Width + x
	agrees := func(inside bool, i int) bool {
		return !inside || !f.covered[i] || within(f.values[f.components*i+component]-f.values[f.components*own+component], limit)
	}
	return agrees(x >= block, own-block) && agrees(x < f.Width-block, own+block) &&
		agrees(y >= block, own-block*f.Width) && agrees(y < f.Height-block, own+block*f.Width)
}
