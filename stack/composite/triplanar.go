package composite

import "github.com/go-gl/mathgl/mgl32"

// sides gives the axes that are U and V in the view along X, Y and Z. The two upright views have Y up.
var sides = [3][2]int{{2, 1}, {0, 2}, {0, 1}}

// triplanar reads a raster by where each texel lies on the model, blending the three views that face it.
func (c compiler) triplanar(in input, from *raster, tiling mgl32.Mat3) sampler {
	places := newSampler(&raster{in.shape[0].Image}, mgl32.Ident3(), c.frame)
	normals := newSampler(&raster{in.shape[1].Image}, mgl32.Ident3(), c.frame)
	picture := newReading(from, tiling, frame{Grid: c.frame.Grid})
	return func(w *workspace, into *buffer, component int) {
		defer w.rewind(w.used)
		place, normal := w.take(3), w.take(3)
		for axis := range sides {
			places(w, place[axis], axis)
			normals(w, normal[axis], axis)
		}
		for i := range w.of(into) {
			var sum, weights float32
			for axis, side := range sides {
				if weight := facingWeight(normal[axis][i]); weight > 0 {
					uv := tiling.Mul3x1(mgl32.Vec3{place[side[0]][i], 1 - place[side[1]][i], 1})
					sum += weight * picture.at(uv[0], uv[1], component)
					weights += weight
				}
			}
			into[i] = sum / max(weights, 1e-9)
		}
	}
}

// triplanarPattern casts a pattern once, for all that read it.
func (c compiler) triplanarPattern(in input, tiling mgl32.Mat3) *raster {
	return c.drawnOnce(rasterKey{pattern: in.Pattern, shape: in.shape, tiling: tiling}, func(c compiler) func(*workspace, *buffer) {
		c.held = nil // the flat pattern is let go once it is cast
		sample := c.triplanar(in, c.raster(in, tiling, false), tiling)
		return func(w *workspace, into *buffer) { sample(w, into, 0) }
	})
}

// facingWeight starts from nothing at 60° off a view, so that most texels read
// one view and keep its contrast. Every direction is within 55° of some axis.
func facingWeight(stored float32) float32 {
	excess := max(mgl32.Abs(2*stored-1)-0.5, 0)
	return excess * excess
}
