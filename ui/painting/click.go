package painting

import (
	"context"
	"slices"

	"gioui.org/io/pointer"

	"patina/materials"
	"patina/materials/layers"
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
		if err := r.loadUnwrap(ctx); err != nil {
			return err
		}
		grid := r.unwrap.grid
		if r.flat {
			r.hit, r.found = r.unwrap.PointAt(int(r.uv()[0]*float32(grid.Width)), int(r.uv()[1]*float32(grid.Height)))
		}
		if r.found && wholePart {
			r.lay(r.unwrap.FillPart(int(r.hit.Part)))
		} else if r.found {
			r.lay(r.unwrap.FillIsland(r.hit))
		}
		return nil
	})
}

func (p *painting) useDropper(c shell.Canvas, events []pointer.Event) {
	e, pressed := pressIn(events)
	if !pressed {
		return
	}
	takeAim := p.aimAt(c, e.Position)
	shown := p.Composite()
	channels := p.channels()
	sheet := p.Document().UIDOf(p.Selection.Sheet(channels[0].UVSet()))
	p.Jobs.Start("Eyedropper", func(context.Context, stack.Progress) (func(), error) {
		a := takeAim()
		id, found := shown.Document.FindSheet(sheet)
		onModel := a.found && shown.Document.Model == c.Scene.Composite.Document.Model
		if !found || !a.flat && !onModel {
			return nil, nil
		}
		return func() {
			for _, channel := range channels {
				if a.flat {
					p.values[channel] = paint.Pick(shown.Of(id), a.uv(), channel)
				} else {
					p.values[channel] = paint.PickOnModel(shown, a.hit, channel)
				}
				if channel.IsHeight() {
					p.values[channel] = materials.Grey(layers.EmbossLevel) // paint embosses, so this adds nothing
				}
				if channel.Info().Kind == materials.Direction {
					p.values[channel] = channel.Info().Neutral // a lean means nothing away from its own texel
				}
			}
			p.View.SetTool(p.brushTool)
		}, nil
	})
}
