package painting

import (
	"context"

	"gioui.org/f32"
	"gioui.org/io/pointer"
	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/stack"
	"patina/stack/bake"
	"patina/stack/paint"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/ui/unique"
)

// press is one stroke or fill. Its marks are worked out in the background and
// laid in frames, all as one step of the history.
type press struct {
	*painting
	aim
	label  string
	target paint.Target
	inks   []paint.Ink
	// prepared is the document as the press began, with its canvases ready.
	prepared *stack.Document
	surface  *surfaceCache
}

// start runs a press after those before it.
func (p *painting) start(c shell.Canvas, at f32.Point, label string, mark func(context.Context, *press) error) {
	r := &press{painting: p, label: label, surface: p.surface}
	doc, selected, set, onMask := p.Document(), p.Selection.Sheet(p.set()), p.set(), p.onMask()
	erase, takeAim, before, idle := p.View.Tool() == p.eraser, p.aimAt(c, at), p.idle, make(chan struct{})
	p.idle = idle
	p.Jobs.Start(label, func(ctx context.Context, _ stack.Progress) (func(), error) {
		defer close(idle)
		if before != nil {
			<-before
		}
		// Paint goes to the part that was pressed, unless a mask says where.
		if r.aim = takeAim(); r.found && !onMask && doc.Model == c.Scene.Composite.Document.Model {
			selected = doc.Parts[r.hit.Part].Sheet(set)
		}
		if set == materials.MaterialUV && !r.flat && bake.SharesTexels(doc, selected.Index) {
			return func() { unique.Offer(p.Shell, doc, selected.Index, "Painting on the model", nil) }, nil
		}
		begun := make(chan struct{})
		p.Post(func() {
			defer close(begun)
			if ctx.Err() == nil && p.Document().Model == doc.Model && len(p.Document().Sheets()) == len(doc.Sheets()) {
				r.begin(selected, erase)
			}
		})
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-begun:
		}
		if r.inks == nil {
			return nil, nil
		}
		return nil, mark(ctx, r)
	})
}

// begin readies the canvases, in a frame.
func (r *press) begin(id stack.SheetID, erase bool) {
	if r.found && !r.onMask() && r.Selection.Sheet(id.Set) != id {
		r.SelectPart(int(r.hit.Part))
	}
	r.target = paint.Target{
		Sheet: id, Layer: r.Selection.Layers[id.Set], Mask: r.Selection.Mask,
		Values: map[materials.Channel]materials.RGB{}, MaskValue: r.maskValue,
	}
	for _, c := range r.channels() {
		if c.UVSet() == id.Set {
			r.target.Values[c] = r.values[c]
		}
	}
	if r.Selection.Sheet(id.Set) != id || r.onMask() && r.Selection.Set != id.Set || !r.onMask() && len(r.target.Values) == 0 {
		return // the selection changed while the press waited its turn
	}
	if r.onMask() && erase {
		r.target.MaskValue, erase = 0, false // erasing a mask hides the layer, whatever made it show
	}
	r.edit(r.target.Prepare)
	r.SelectLayer(id.Set, r.target.Layer, r.target.Mask)
	r.prepared = r.Document()
	r.inks = r.target.Inks(r.prepared, erase)
}

func (r *press) edit(edit stack.Edit) { r.Continue(r, r.label, edit) }

// lay puts marks on the canvases, and those into the document.
func (r *press) lay(marks paint.Marks) {
	if len(marks) == 0 {
		return
	}
	before, after := r.inks, marks.Onto(r.inks)
	r.inks = after
	r.Post(func() {
		if r.target.Holds(r.Document(), before) {
			r.edit(func(d *stack.Document) { r.target.Swap(d, before, after) })
		}
	})
}

func (r *press) loadSurface(ctx context.Context) error {
	return r.surface.load(ctx, r.prepared, r.target.Sheet, r.inks[0].Canvas.Grid)
}

func (p *painting) useBrush(c shell.Canvas, events []pointer.Event) {
	for _, e := range events {
		if e.Kind == pointer.Press {
			p.putDown(c, e.Position)
		}
		select {
		case p.path <- e.Position:
		default: // no stroke is under way, or it is thousands of points behind
		}
		if e.Kind == pointer.Release {
			p.lift()
		}
	}
	if !c.Input.Held {
		p.lift()
	}
	p.drawOutline(c)
}

func (p *painting) putDown(c shell.Canvas, at f32.Point) {
	p.lift()
	path, brush, mirror := make(chan f32.Point, 4096), p.brush, p.mirror
	p.path, brush.Size = path, brush.Size*float32(c.Px(kit.Row))/float32(kit.Row)
	p.start(c, at, p.View.Tool().Name, func(ctx context.Context, r *press) error {
		var stroke *paint.Stroke
		if r.flat {
			stroke = paint.OnSheet(brush, r.inks[0].Canvas.Grid, c.Scene.SheetPixel(mgl32.Vec2{}), c.Scene.SheetPixel(mgl32.Vec2{1, 1}), mirror)
		} else if err := r.loadSurface(ctx); err != nil {
			return err
		} else {
			stroke = r.surface.surface.OnModel(brush, r.lens(), r.tree, mirror, r.surface.middle)
		}
		return r.follow(ctx, stroke, path)
	})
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

func (p *painting) lift() {
	if p.path != nil {
		close(p.path)
		p.path = nil
	}
}
