package composite

import (
	"context"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// Mean is the average of one layer's channel, coats and all, before its shift:
// what Layer.Level and Layer.SetLevel take. An albedo comes as the colour seen.
// It samples one tile's worth of points, which takes about a millisecond.
func Mean(s *stack.Sheet, layer layers.Layer, c materials.Channel) materials.RGB {
	source := layer.Channels[c]
	if !layer.Textured(c) && source.Encoding != layers.Stored {
		return materials.RGB(source.Value)
	}
	source.Shift = layers.Value{}
	alone := layers.New("", layers.Channels{c: source})
	alone.Coats, alone.Tiling = layer.Coats, layer.Tiling

	ctx := context.Background()
	small := sheet{frame{Grid: gridOf(side, side), rough: true}, s.Layers, s.Maps}
	var r recipe
	r.steps = r.stepsOf([]layers.Layer{alone}, c, s.Maps)
	var optics *textures.Tiled
	if anyStep(r.steps, func(s step) bool { return s.source.Encoding == layers.Stored }) {
		made, _ := new(sheetResult).plan(materials.OpticsMap, small, small.recipes(), nil).run(ctx) // fails only if cancelled
		optics = made.texels
	}
	b := newBench(small.frame, 0, optics)
	defer b.release()
	b.canvases = r.canvases
	v := compile(ctx, c, r, small.frame, optics).evaluate(b)
	var mean materials.RGB
	for component := range mean {
		for _, x := range v[min(component, len(v)-1)] {
			mean[component] += x / area
		}
	}
	return mean
}
