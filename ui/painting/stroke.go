package painting

import (
	"context"

	"gioui.org/f32"
	"gioui.org/io/pointer"
	"github.com/go-gl/mathgl/mgl32"

	"patina/stack/paint"
	"patina/ui/kit"
	"patina/ui/shell"
)

func (p *painting) useBrush(c shell.Canvas, events []pointer.Event) {
	for _, e := range events {
		if e.Kind == pointer.Press {
			p.beginStroke(c, e.Position)
		}
		select {
		case p.path <- e.Position:
		default: // no stroke is under way, or it is thousands of points behind
		}
		if e.Kind == pointer.Release {
			p.endStroke()
		}
	}
	if !c.Input.Held {
		p.endStroke()
	}
	p.drawOutline(c)
}

func (p *painting) beginStroke(c shell.Canvas, at f32.Point) {
	p.endStroke()
	path := make(chan f32.Point, 4096)
	p.path = path
	brush, mirror := p.brush, p.mirror
	brush.Size = diameterOn(c, brush)
	p.start(c, at, p.View.Tool().Name, func(ctx context.Context, r *press) error {
		if r.flat {
			low, high := c.Scene.SheetPixel(mgl32.Vec2{}), c.Scene.SheetPixel(mgl32.Vec2{1, 1})
			return r.follow(ctx, paint.OnSheet(brush, r.inks[0].Canvas.Grid, low, high, mirror), path)
		}
		if err := r.loadUnwrap(ctx); err != nil {
			return err
		}
		return r.follow(ctx, r.unwrap.OnModel(brush, r.lens(), r.tree, mirror, r.unwrap.middle), path)
	})
}

// diameterOn is the brush's size in a canvas's pixels.
func diameterOn(c shell.Canvas, brush paint.Brush) float32 {
	return brush.Size * float32(c.Px(kit.Row)) / float32(kit.Row)
}

// follow lays a stroke until its path closes, taking all the points that have come at each turn.
func (r *press) follow(ctx context.Context, stroke *paint.Stroke, path <-chan f32.Point) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case at, open := <-path:
			if !open {
				return nil
			}
			pixels := []mgl32.Vec2{r.canvas.Pixel(at)}
			for range len(path) {
				pixels = append(pixels, r.canvas.Pixel(<-path))
			}
			r.lay(stroke.Through(pixels...))
		}
	}
}

func (p *painting) endStroke() {
	if p.path != nil {
		close(p.path)
		p.path = nil
	}
}
