package painting

import (
	"context"
	"slices"

	"gioui.org/io/pointer"

	"patina/materials"
	"patina/stack"
	"patina/stack/paint"
	"patina/ui/shell"
)

func pressIn(events []pointer.Event) (pointer.Event, bool) {
	if i := slices.IndexFunc(events, func(e pointer.Event) bool { return e.Kind == pointer.Press }); i >= 0 {
		return events[i], true
	}
	return pointer.Event{}, false
}

func (p *painting) useFill(c shell.Canvas, events []pointer.Event) {
	e, pressed := pressIn(events)
	if !pressed {
		return
	}
	wholePart := p.wholePart
	p.start(c, e.Position, "Fill", func(ctx context.Context, r *press) error {
		if err := r.loadSurface(ctx); err != nil {
			return err
		}
		surface, grid := r.surface.surface, r.surface.grid
		if r.flat {
			r.hit, r.found = surface.PointAt(int(r.uv()[0]*float32(grid.Width)), int(r.uv()[1]*float32(grid.Height)))
		}
		if r.found && wholePart {
			r.lay(surface.FillPart(int(r.hit.Part)))
		} else if r.found {
			r.lay(surface.FillIsland(r.hit))
		}
		return nil
	})
}

func (p *painting) useDropper(c shell.Canvas, events []pointer.Event) {
	e, pressed := pressIn(events)
	if !pressed {
		return
	}
	takeAim, shown, id, channels := p.aimAt(c, e.Position), p.Composite(), p.Selection.Sheet(p.channels()[0].UVSet()), p.channels()
	p.Jobs.Start("Eyedropper", func(context.Context, stack.Progress) (func(), error) {
		a, doc := takeAim(), shown.Document
		if !a.flat && (!a.found || doc.Model != c.Scene.Composite.Document.Model) || !doc.Has(id) {
			return nil, nil
		}
		return func() {
			for _, channel := range channels {
				if a.flat {
					p.values[channel] = paint.Pick(shown.Of(id), a.uv(), channel)
				} else {
					p.values[channel] = paint.PickOnModel(shown, a.hit, channel)
				}
				if channel.Info().Kind == materials.Direction {
					p.values[channel] = channel.Info().Neutral // a lean means nothing away from its own texel
				}
			}
			p.View.SetTool(p.brushTool)
		}, nil
	})
}
