package decay

import (
	"context"

	"gioui.org/io/pointer"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/assets"
	"patina/materials/weathering"
	"patina/stack"
	"patina/stack/composite"
	"patina/ui/shell"
)

// pointEdit works out, in the background, what a click at a point of a document does.
type pointEdit func(ctx context.Context, doc *stack.Document, at assets.Point) (stack.Edit, error)

func (p *decay) installTools() {
	tool := func(name, hint string, icon []byte, edit func() pointEdit) *shell.Tool {
		hint += "  ·  Drag orbits  ·  V goes back to selecting"
		t := &shell.Tool{Name: name, Icon: icon, Hint: hint, Cursor: pointer.CursorCrosshair}
		t.Use = func(c shell.Canvas, _ []pointer.Event) {
			if p.View.Clicked(c) {
				p.click(c, name, edit())
			}
		}
		p.View.AddTool(t)
		return t
	}
	p.correctTool = tool("Correct a substance", "Click gives what is under the pointer the substance chosen in the Decay panel",
		icons.ActionBuild, p.correction)
	p.leakTool = tool("Leak", "Click places a leak, which runs down the model", icons.ActionOpacity, func() pointEdit { return placeLeak })
}

// click makes an edit at the point of the model that is under the pointer.
func (p *decay) click(c shell.Canvas, label string, work pointEdit) {
	tree := p.View.Rays()
	doc := p.Document()
	if c.Scene.Composite.Document.Model != doc.Model {
		return
	}
	p.Jobs.Start(label, func(ctx context.Context, _ stack.Progress) (func(), error) {
		hit, _, found := c.Cast(tree(), c.Input.At)
		if !found {
			return nil, nil
		}
		edit, err := work(ctx, doc, hit.Point)
		return func() {
			if p.Document().Model == doc.Model {
				p.Edit(label, edit)
				p.SelectPart(int(hit.Part))
				p.ShowPanel(shell.DecayPanel)
				p.showDecay()
			}
		}, err
	})
}

func placeLeak(_ context.Context, doc *stack.Document, at assets.Point) (stack.Edit, error) {
	return func(d *stack.Document) { d.AddLeak(weathering.NewLeak(doc.Model.PositionAt(at))) }, nil
}

// correction changes all of a material that is of the substance under the pointer.
func (p *decay) correction() pointEdit {
	wanted, err := weathering.Choose(p.offered(p.Document()).substances, nil, p.substance)
	return func(ctx context.Context, doc *stack.Document, at assets.Point) (stack.Edit, error) {
		if err != nil {
			return nil, err
		}
		material := doc.Parts[at.Part].Material
		makeup, err := composite.Makeup(ctx, doc, material)
		if err != nil {
			return nil, err
		}
		uid := doc.UIDOf(stack.MaterialID(material))
		found := makeup.At(doc.Model, at).Name
		where := makeup.Selection(found)
		return func(d *stack.Document) {
			if id, exists := d.FindSheet(uid); exists {
				d.CorrectSubstance(id.Index, found, wanted, where)
			}
		}, nil
	}
}
