package composite

import (
	"context"

	"patina/materials"
	"patina/stack"
	"patina/textures"
)

// Forms composites an object's forms at any size and at 16 bits, for normal
// formats that are finer than plain rounding to 8.
func Forms(ctx context.Context, doc *stack.Document, object int, size textures.Grid) (*textures.Words, error) {
	s := describe(doc, stack.SheetID{Set: materials.ObjectUV, Index: object})
	s.Grid = size
	out, recipes := textures.New[uint16](size.Width, size.Height), s.recipes()
	for _, c := range materials.FormsMap.Channels() {
		p := compile(ctx, c, recipes[c], s.frame, nil)
		textures.Parallel(size.Count(), func(tile int) {
			if ctx.Err() != nil {
				return
			}
			b := newBench(s.frame, tile, nil)
			defer b.release()
			b.canvases = recipes[c].canvases
			for component, from := range p.evaluate(b) {
				for y := range b.bounds.Dy() {
					for x, v := range from[y*side:][:b.bounds.Dx()] {
						out.At(b.bounds.Min.X+x, b.bounds.Min.Y+y)[p.info.First+component] = textures.Quantize[uint16](v)
					}
				}
			}
		})
	}
	return out, ctx.Err()
}
