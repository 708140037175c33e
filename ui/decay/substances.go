package decay

import (
	"context"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gioui.org/unit"

	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/materials/weathering"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/weather"
	"patina/ui/browser"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/ui/unique"
	"patina/viewport"
)

var substanceView = viewport.View{Mode: viewport.Substances}

// materialOf names a material in one version of a document.
type materialOf struct {
	doc      *stack.Document
	material int
}

func findMakeup(ctx context.Context, of materialOf, _ stack.Progress) (*weather.Makeup, error) {
	return composite.Makeup(ctx, of.doc, of.material)
}

func namesOf(list []weathering.Substance) []string {
	names := make([]string, len(list))
	for i, s := range list {
		names[i] = kit.Sentence(s.Name)
	}
	return names
}

func (p *decay) substanceRows(f *kit.Form, d *stack.Document, known []weathering.Substance) {
	if !f.Section("Substance", true) {
		return
	}
	p.madeOfRow(f, d, known)
	// The search waits for the end of a drag, so that it takes no time from the picture.
	if !p.UI.Held() {
		p.makeup.Want(materialOf{p.Document(), p.material()})
	}
	hint(f, describe(p.makeup.Latest()))
	p.turnsIntoRow(f, d)

	row := f.Labelled("Correct to", "The substance that a click or the brush gives.")
	chosen := slices.IndexFunc(known, func(s weathering.Substance) bool { return s.Name == p.substance })
	if row.Dropdown("Correct to", "", namesOf(known), &chosen) {
		p.substance = known[chosen].Name
	}
	state := &p.View.State
	switch f.Buttons(
		kit.Button{Label: "Show", Tip: "Colours the model by what it is taken to be made of", On: state.View == substanceView},
		kit.Button{Label: "Click", Tip: "Click the model to correct the substance there", On: p.View.Tool() == p.correctTool},
		kit.Button{Label: "Paint", Tip: "Paint the substance on this material", Disabled: chosen < 0},
	) {
	case 0:
		if state.View == substanceView {
			state.Show(viewport.View{})
		} else {
			state.Show(substanceView)
		}
	case 1:
		state.Show(substanceView)
		p.View.SetTool(p.correctTool)
	case 2:
		unique.Require(p.Shell, stack.MaterialID(p.material()), "Painting a substance", func() { p.paintSubstance(known[chosen]) })
	}
}

func (p *decay) madeOfRow(f *kit.Form, d *stack.Document, known []weathering.Substance) {
	names := append([]string{"Guess"}, namesOf(known)...)
	chosen := 0
	switch named := layers.Substances(d.Materials[p.material()].Layers); {
	case len(named) > 1 || len(named) == 1 && d.Materials[p.material()].Layers[0].Substance == "":
		chosen = len(names)
		names = append(names, "As its layers say")
	case len(named) == 1:
		key := weathering.Key(named[0])
		chosen = 1 + slices.IndexFunc(known, func(s weathering.Substance) bool { return weathering.Key(s.Name) == key })
	}
	if !f.Choice("Made of", "What all of this material is made of, which decides how it ages.", names, &chosen) {
		return
	}
	switch {
	case chosen == 0:
		d.SetSubstance(p.material(), weathering.Substance{})
	case chosen <= len(known):
		d.SetSubstance(p.material(), known[chosen-1])
	}
}

// describe words a makeup's commonest substances.
func describe(makeup *weather.Makeup) string {
	if makeup == nil {
		return " "
	}
	var words []string
	for _, share := range makeup.Shares() {
		if len(words) < 3 && share.Share >= 0.005 {
			words = append(words, fmt.Sprintf("%.0f%% %s", 100*share.Share, share.Name))
		}
	}
	return strings.Join(words, ", ")
}

func (p *decay) turnsIntoRow(f *kit.Form, d *stack.Document) {
	m := &d.Materials[p.material()]
	row := f.Labelled("Turns into", "The library material that lies under this one's breaks.")
	label := "As its substance says"
	if at := slices.IndexFunc(m.Layers, func(l layers.Layer) bool { return l.Role == layers.TurnsIntoRole }); at >= 0 {
		label = strings.TrimPrefix(m.Layers[at].Name, layers.TurnsIntoRole.Name()+" ")
		if f.Note("Turns into", row.Right(kit.Row).Button(kit.Button{Icon: removeIcon, Tip: "Leave it to the substance", Flat: true})) {
			m.TurnInto(nil)
		}
	}
	if !row.Button(kit.Button{Label: label}) {
		return
	}
	uid := d.UIDOf(stack.MaterialID(p.material()))
	browser.Choose(p.Shell, func(under *library.Material) {
		p.Edit("Turns into", func(d *stack.Document) {
			if id, found := d.FindSheet(uid); found {
				d.Materials[id.Index].TurnInto(under)
			}
		})
		p.showDecay()
	})
}

// paintSubstance takes up the brush on the mask of the material's layer for a substance, which it makes if there is none.
func (p *decay) paintSubstance(s weathering.Substance) {
	isIt := func(l layers.Layer) bool {
		return l.Role == layers.SubstanceRole && l.Substance == s.Name && len(l.Masks) > 0
	}
	if !slices.ContainsFunc(p.Document().Materials[p.material()].Layers, isIt) {
		p.Edit("Paint "+s.Name, func(d *stack.Document) {
			m := &d.Materials[p.material()]
			mask := layers.NewMask("Paint", layers.Source{Paint: layers.NewCanvas(m.Width, m.Height)})
			mask.Blend = layers.Cover
			d.AddSubstance(p.material(), s, mask)
		})
	}
	list := p.Document().Materials[p.material()].Layers
	at := slices.IndexFunc(list, isIt)
	p.SelectLayer(materials.MaterialUV, at, len(list[at].Masks)-1)
	p.View.State.Show(substanceView)
	p.Brush = editor.BrushOrder{Mask: true, Value: 1, Wanted: true}
}

// drawLegend names the colours of the view of substances.
func (p *decay) drawLegend(c shell.Canvas) {
	found := p.View.Content().Substances
	if c.Scene.View.Mode != viewport.Substances || len(found) == 0 {
		return
	}
	const width, line = 150, 20
	corner := c.Inset(2*kit.Gap, 2*kit.Gap)
	corner = corner.Right(width)
	card := corner.Bottom(unit.Dp(len(found))*line + 2*kit.Gap)
	card.Round(kit.Panel)
	card.Shield("legend")
	card = card.Inset(2*kit.Gap, kit.Gap)
	for _, matter := range found {
		row := card.Top(line)
		marker := matter.Marker.SRGB()
		row.Left(line).Centered(12, 12).Round(color.NRGBA{marker[0], marker[1], marker[2], 255})
		row.Text(kit.Body, kit.Sentence(matter.Name))
	}
}
