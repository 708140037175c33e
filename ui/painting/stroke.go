package painting

import (
	"context"
	"image"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"github.com/go-gl/mathgl/mgl32"

	"patina/stack/paint"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/viewport"
)

// stroking is the frame goroutine's side of the stroke under way, or of the last one.
type stroking struct {
	// path carries the brush to the goroutine that lays the stroke. It is nil between strokes.
	path chan<- paint.Sample
	// tip is where the brush is or was left, in the picture's pixels. It means something only in the same view.
	tip     mgl32.Vec2
	tipView view
	// straight marks a stroke that is one line, from the end of the last.
	straight bool
	// shiftHeld is as of the pointer's last move.
	shiftHeld bool
}

// view is all that decides what lies under a pixel of the picture.
type view struct {
	camera viewport.Camera
	// corners are those of the texture in the 2D view.
	corners [2]mgl32.Vec2
	// pane is the one that was pressed.
	pane image.Rectangle
}

func viewAt(c shell.Canvas, at f32.Point) view {
	pane, sheet := c.Panes()
	if at.Round().In(sheet.Rect) {
		return view{corners: sheetCorners(c), pane: sheet.Rect}
	}
	return view{camera: c.Scene.Camera, pane: pane.Rect}
}

func sheetCorners(c shell.Canvas) [2]mgl32.Vec2 {
	return [2]mgl32.Vec2{c.Scene.SheetPixel(mgl32.Vec2{}), c.Scene.SheetPixel(mgl32.Vec2{1, 1})}
}

func (p *painting) useBrush(c shell.Canvas, events []pointer.Event) {
	for _, e := range events {
		sample := paint.Sample{At: c.Pixel(e.Position), Pressure: p.Pen.PressureAt(e.Time)}
		switch {
		case e.Kind == pointer.Press:
			p.beginStroke(c, e, sample)
		case p.path != nil && !p.straight:
			sample.At = paint.Steadied(p.tip, sample.At, inPixels(c, p.brush.Steady))
			p.moveTip(sample)
		}
		if e.Kind == pointer.Release {
			p.endStroke()
		}
	}
	if !c.Input.Held {
		p.endStroke()
	}
	if len(c.Input.Pointer) > 0 {
		p.shiftHeld = c.Input.Modifiers.Contain(key.ModShift)
	}
	p.drawCursor(c)
}

func (s *stroking) moveTip(to paint.Sample) {
	s.tip = to.At
	select {
	case s.path <- to:
	default: // the stroke is thousands of samples behind
	}
}

func (p *painting) beginStroke(c shell.Canvas, e pointer.Event, first paint.Sample) {
	p.endStroke()
	here := viewAt(c, e.Position)
	straight := e.Modifiers.Contain(key.ModShift) && here == p.tipView
	// A line is at full pressure, since a pen lands with next to none.
	lineStart := paint.Sample{At: p.tip, Pressure: 1}
	if straight {
		first.Pressure = 1
	}
	path := make(chan paint.Sample, 4096)
	p.path = path
	p.tipView = here
	p.straight = straight
	p.moveTip(first)

	brush, mirror := p.brush, p.mirror
	brush.Size = inPixels(c, brush.Size)
	p.start(c, e.Position, p.View.Tool().Name, func(ctx context.Context, r *press) error {
		stroke, err := r.newStroke(ctx, brush, mirror)
		if err != nil {
			return err
		}
		if straight {
			stroke.From(lineStart)
		}
		return r.follow(ctx, stroke, path)
	})
}

// inPixels converts one of the brush's lengths, which are device-independent.
func inPixels(c shell.Canvas, length float32) float32 {
	return length * float32(c.Px(kit.Row)) / float32(kit.Row)
}

func (r *press) newStroke(ctx context.Context, brush paint.Brush, mirror paint.Mirror) (*paint.Stroke, error) {
	if r.flat {
		corners := sheetCorners(r.canvas)
		return paint.OnSheet(brush, r.inks[0].Canvas.Grid, corners[0], corners[1], mirror), nil
	}
	if err := r.loadUnwrap(ctx); err != nil {
		return nil, err
	}
	return r.unwrap.OnModel(brush, r.lens(), r.tree, mirror, r.unwrap.middle), nil
}

// follow lays a stroke until its path closes, taking all the samples that have come at each turn.
func (r *press) follow(ctx context.Context, stroke *paint.Stroke, path <-chan paint.Sample) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case first, open := <-path:
			if !open {
				return nil
			}
			samples := []paint.Sample{first}
			for range len(path) {
				samples = append(samples, <-path)
			}
			r.lay(stroke.Through(samples...))
		}
	}
}

func (s *stroking) endStroke() {
	if s.path != nil {
		close(s.path)
		s.path = nil
	}
}
