package painting

import (
	"context"
	"slices"

	"gioui.org/f32"
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/rays"
	"patina/materials"
	"patina/stack"
	"patina/stack/paint"
	"patina/textures"
	"patina/ui/shell"
	"patina/viewport"
)

// aim is what a press landed on. It is filled in off the frame goroutine, as casting may first build a tree.
type aim struct {
	canvas shell.Canvas
	at     f32.Point
	// flat is set in the 2D view.
	flat bool
	tree *rays.Scene
	item viewport.Item
	hit  assets.Point
	// found is set if the press was on the model.
	found bool
}

// aimAt notes a press, and returns the function that completes the aim.
func (p *painting) aimAt(c shell.Canvas, at f32.Point) func() aim {
	_, sheet := c.Panes()
	a := aim{canvas: c, at: at, flat: at.Round().In(sheet.Rect), item: c.Scene.Items[0]}
	tree := p.View.Rays()
	return func() aim {
		if !a.flat {
			a.tree = tree()
			if hit, item, found := c.Cast(a.tree, at); found {
				a.hit = hit.Point
				a.item = item
				a.found = true
			}
		}
		return a
	}
}

// uv is the texture coordinate that was pressed in the 2D view.
func (a aim) uv() mgl32.Vec2 { return a.canvas.Scene.SheetUV(a.canvas.Pixel(a.at)) }

func (a aim) lens() paint.Lens {
	camera := a.canvas.Scene.Camera
	pane, _ := a.canvas.Scene.Panes()
	lens := paint.Lens{
		Eye:    camera.Eye().Sub(a.item.Offset),
		Centre: mgl32.Vec2{float32(pane.Dx()) / 2, float32(pane.Dy()) / 2},
		Focal:  camera.FocalLength(pane.Size()),
	}
	lens.Right, lens.Up, lens.Back = camera.Axes()
	return lens
}

// unwrapCache keeps the last unwrap painted on, with what it was made from. Strokes take turns with it.
type unwrapCache struct {
	*paint.Unwrap
	model  *assets.Model
	parts  []int
	set    materials.UVSet
	grid   textures.Grid
	middle mgl32.Vec3
}

func (c *unwrapCache) load(ctx context.Context, d *stack.Document, id stack.SheetID, grid textures.Grid) error {
	parts := d.PartsOf(id)
	if c.model == d.Model && c.set == id.Set && c.grid == grid && slices.Equal(c.parts, parts) {
		return nil
	}
	unwrap, err := paint.NewUnwrap(ctx, d.Model, parts, int(id.Set), grid)
	if err == nil {
		*c = unwrapCache{unwrap, d.Model, parts, id.Set, grid, d.Model.Bounds().Centre()}
	}
	return err
}
