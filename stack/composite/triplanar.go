package composite

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
	"patina/textures/noise"
)

// sides gives the axes that are U and V in the view along X, Y and Z. The two upright views have Y up.
var sides = [3][2]int{{2, 1}, {0, 2}, {0, 1}}

// triplanar reads a raster by where each texel lies on the model, blending the three views that face it.
func (c compiler) triplanar(in input, from *raster, tiling mgl32.Mat3) sampler {
	places := newSampler(&raster{in.shape[0].Image}, mgl32.Ident3(), c.frame)
	normals := newSampler(&raster{in.shape[1].Image}, mgl32.Ident3(), c.frame)
	read := newReading(from, tiling, frame{Grid: c.frame.Grid}).at
	if grey, isGrey := from.Image.(*textures.Grey16); isGrey {
		read = func(u, v float32, _ int) float32 { return wrappedAt(grey, u, v) }
	}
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
					x, y := place[side[0]][i], 1-place[side[1]][i]
					u, v := tiling[0]*x+tiling[3]*y+tiling[6], tiling[1]*x+tiling[4]*y+tiling[7]
					sum += weight * read(u, v, component)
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

// grunge casts a generator's pattern. It is drawn no finer than the texels that lie along the model.
func (c compiler) grunge(pattern noise.Pattern, shape shapeMaps) *raster {
	in := input{shape: shapeMaps{shape[0], shape[1]}}
	return c.drawnOnce(rasterKey{pattern: pattern, shape: in.shape, selection: "grunge"}, func(c compiler) func(*workspace, *buffer) {
		const step = 64
		across := min(step*int(1+1.2/c.texelLength(in.shape[0])/step), patternSide)
		sample := c.triplanar(in, &raster{pattern.Render(across, across)}, mgl32.Ident3())
		return func(w *workspace, into *buffer) { sample(w, into, 0) }
	})
}

// wrappedAt filters a tiling grey picture. Patterns are such, and are read so often that the general way is too slow.
func wrappedAt(p *textures.Grey16, u, v float32) float32 {
	between := func(at float32, size int) (first, second int, along float32) {
		at = (at-float32(int(at)))*float32(size) - 0.5
		for at < 0 {
			at += float32(size)
		}
		first = min(int(at), size-1)
		second = first + 1
		if second == size {
			second = 0
		}
		return first, second, at - float32(first)
	}
	left, right, along := between(u, p.Width)
	top, bottom, down := between(v, p.Height)
	upper, lower := p.Pix[top*p.Width:], p.Pix[bottom*p.Width:]
	return textures.Mix(
		textures.Mix(float32(upper[left]), float32(upper[right]), along),
		textures.Mix(float32(lower[left]), float32(lower[right]), along), down) * (1.0 / 65535)
}

// facingWeight starts from nothing at 60° off a view, so that most texels read
// one view and keep its contrast. Every direction is within 55° of some axis.
func facingWeight(stored float32) float32 {
	excess := max(mgl32.Abs(2*stored-1)-0.5, 0)
	return excess * excess
}
