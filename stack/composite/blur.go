package composite

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// blur returns a reader of some passes' result under a Gaussian. A blur is the one
// thing that a tile can't do alone, so the steps are drawn whole beforehand: no
// larger than leaves the deviation three texels, which bounds the cost of a wide one.
func (c compiler) blur(under []pass, deviation float32) reader {
	small := c
	if shrink := 3 / (deviation * float32(c.frame.Width)); shrink < 1 {
		small.frame.Grid = gridOf(max(int(float32(c.frame.Width)*shrink), 1), max(int(float32(c.frame.Height)*shrink), 1))
	}
	var passes []pass
	small.held = newHoldings()
	for _, p := range unflattened(under) {
		passes = append(passes, small.passesOver(passes, []step{p.step}, p.outer)...)
		if last := len(passes) - 2; last >= 0 && passes[last].flat != nil {
			passes = slices.Clone(passes[last:])
		}
	}
	whole := small.drawWhole(passes)
	kernel := gaussian(float64(deviation) * float64(small.frame.Width))
	var samplers []sampler
	for _, p := range whole {
		p = blurAcross(blurAcross(p, kernel, c.frame.clamped), kernel, c.frame.clamped)
		samplers = append(samplers, newSampler(&raster{p}, mgl32.Ident3(), c.frame))
	}
	return func(w *workspace, into value) *buffer {
		for component, p := range into {
			samplers[component](w, p, 0)
		}
		return nil
	}
}

// drawWhole draws some passes over the whole frame, into a picture for each component.
func (c compiler) drawWhole(passes []pass) []*textures.Grey16 {
	p := program{info: c.info, passes: passes}
	return c.drawTiles(c.info.Components(), p.evaluate)
}

// drawTiles gathers a value that is worked out for each tile into a picture for each component.
func (c compiler) drawTiles(components int, evaluate func(*workspace) value) []*textures.Grey16 {
	whole := make([]*textures.Grey16, components)
	for i := range whole {
		whole[i] = textures.NewGrey16(c.frame.Width, c.frame.Height)
	}
	textures.Parallel(c.frame.Count(), func(index int) {
		if c.ctx.Err() != nil {
			return
		}
		w := newWorkspace(c.frame, index, c.optics)
		defer w.release()
		w.canvases = c.canvases
		for component, from := range evaluate(w) {
			for y := range w.bounds.Dy() {
				row := whole[component].Row(w.bounds.Min.Y + y)[w.bounds.Min.X:w.bounds.Max.X]
				for x := range row {
					row[x] = textures.Quantize[uint16](from[y*side+x])
				}
			}
		}
	})
	return whole
}

func gaussian(deviation float64) []float32 {
	radius := int(math.Ceil(3 * deviation))
	kernel := make([]float32, 2*radius+1)
	sum := float32(0)
	for i := range kernel {
		distance := float64(i-radius) / deviation
		kernel[i] = float32(math.Exp(-distance * distance / 2))
		sum += kernel[i]
	}
	for i := range kernel {
		kernel[i] /= sum
	}
	return kernel
}

// blurAcross blurs each row and writes it as a column, so that two calls blur both ways.
func blurAcross(from *textures.Grey16, kernel []float32, clamped bool) *textures.Grey16 {
	out := textures.NewGrey16(from.Height, from.Width)
	edges := texels[uint16]{clamped: clamped}
	textures.Bands(from.Height, func(top, bottom int) {
		line := make([]float32, from.Width+len(kernel)-1)
		for y := top; y < bottom; y++ {
			row := from.Row(y)
			for x := range line {
				line[x] = float32(row[edges.index(x-len(kernel)/2, from.Width)])
			}
			for x := range row {
				sum := float32(0.5)
				for i, v := range line[x : x+len(kernel)] {
					sum += v * kernel[i]
				}
				out.Pix[x*out.Width+y] = uint16(min(sum, 65535))
			}
		}
	})
	return out
}
