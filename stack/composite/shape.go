package composite

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials/layers"
	"patina/textures"
	"patina/textures/noise"
)

// shapeSide is the most texels a side that a source which follows the model's shape is drawn with.
const shapeSide = 4096

// shapeMaps are the baked maps that such a source reads, in the order of its Maps.
type shapeMaps [layers.MostMaps]*layers.Picture

// mapSampler reads a baked map texel for texel, or moved by an offset in UV.
func (c compiler) mapSampler(baked *layers.Picture, offset mgl32.Vec2) sampler {
	f := c.frame
	f.clamped = true
	return newSampler(&raster{baked.Image}, mgl32.Translate2D(offset[0], offset[1]), f)
}

// read3 lends the three components of a map.
func (w *workspace) read3(from sampler) value {
	v := w.take(3)
	for axis, into := range v {
		from(w, into, axis)
	}
	return v
}

// drawnOnce draws a slow grey source over the whole frame. Every channel and mask that reads it shares the result.
func (c compiler) drawnOnce(key rasterKey, prepare func(c compiler) func(*workspace, *buffer)) *raster {
	c.frame.Grid = c.frame.Resized(min(max(c.frame.Width, c.frame.Height), shapeSide))
	key.width, key.height, key.rough = c.frame.Width, c.frame.Height, c.frame.rough
	return c.held.hold(cachedUnlessCancelled(c.ctx, key, func() textures.Image {
		draw := prepare(c)
		return c.drawTiles(1, func(w *workspace) value {
			v := w.take(1)
			draw(w, v[0])
			return v
		})[0]
	}))
}

// solid draws a pattern that fills space, where the model's surface cuts it.
func (c compiler) solid(in input) *raster {
	return c.drawnOnce(rasterKey{solid: in.Solid, shape: in.shape}, func(c compiler) func(*workspace, *buffer) {
		place := in.shape[0]
		along := slices.Index(noise.Axes, in.Solid.Axis) - 1
		if along < 0 {
			along = longestAxis(place.Image)
		}
		places := c.mapSampler(place, mgl32.Vec2{})
		block := in.Solid.Block(c.texelLength(place))
		return func(w *workspace, into *buffer) {
			at := w.read3(places)
			for i := range w.count {
				into[i] = block.At(at[along][i]-0.5, at[(along+1)%3][i]-0.5, at[(along+2)%3][i]-0.5)
			}
		}
	})
}

// someRows visits some evenly spaced rows of a picture.
func someRows(img textures.Image, visit func(row []textures.Color)) {
	const count = 32
	width, height := img.Size()
	row := make([]textures.Color, width)
	for i := range count {
		img.ReadRow(row, 0, (2*i+1)*height/(2*count))
		visit(row)
	}
}

// longestAxis is the one along which the places of a map spread furthest.
func longestAxis(places textures.Image) int {
	box := assets.EmptyBox
	someRows(places, func(row []textures.Color) {
		for _, at := range row {
			box.Add(mgl32.Vec3(at[:3]))
		}
	})
	size := box.Size()
	return slices.Index(size[:], slices.Max(size[:]))
}

// texelLength is how far apart the frame's texels usually lie on the model, in units of its longest side.
func (c compiler) texelLength(places *layers.Picture) float32 {
	var steps []float32
	someRows(places.Image, func(row []textures.Color) {
		for x := 1; x < len(row); x += 7 {
			// Padding repeats a texel, and says nothing.
			if step := mgl32.Vec3(row[x][:3]).Sub(mgl32.Vec3(row[x-1][:3])).Len(); step > 0 {
				steps = append(steps, step)
			}
		}
	})
	if steps == nil {
		return 1 / float32(c.frame.Width)
	}
	slices.Sort(steps)
	width, _ := places.Image.Size()
	return steps[len(steps)/2] * float32(width) / float32(c.frame.Width)
}
