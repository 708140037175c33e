package composite

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/stack"
	"patina/textures"
)

// Forms composites an object's forms at any size and at 16 bits, for normal
// formats that are finer than plain rounding to 8.
func Forms(ctx context.Context, doc *stack.Document, object int, size textures.Grid) (*textures.Words, error) {
	s := describe(doc, stack.ObjectID(object))
	s.Grid = size
	out := textures.New[uint16](size.Width, size.Height)
	recipes := s.recipes()
	bump, err := bumpField(ctx, s.frame, materials.Height, recipes[materials.Height])
	if err != nil {
		return nil, err
	}
	for _, c := range materials.FormsMap.Channels() {
		with := compiler{ctx: ctx, frame: s.frame, info: c.Info(), canvases: recipes[c].canvases, decals: recipes[c].decals}
		p := program{info: c.Info(), passes: with.passes(recipes[c].steps, mgl32.Ident3())}
		evaluate := func(w *workspace) value {
			v := p.evaluate(w)
			if c == materials.Normal && bump != nil {
				w.addBumps(v, bump)
			}
			return v
		}
		for component, drawn := range with.drawTiles(c.Info().Components(), evaluate) {
			for i, v := range drawn.Pix {
				out.Pix[4*i+c.Info().First+component] = v
			}
		}
	}
	return out, ctx.Err()
}
