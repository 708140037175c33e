package decay

import (
	"slices"

	"patina/materials/layers"
	"patina/materials/weathering"
	"patina/stack"
	"patina/ui/bind"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/viewport"
)

func (p *decay) climateAction(climate weathering.Climate) editor.Action {
	return editor.Action{
		Label:   "Climate: " + climate.Name,
		Checked: func() bool { return p.Document().Weather.Climate == climate },
		Run: func() {
			p.Edit("Climate", func(d *stack.Document) { d.Weather.Climate = climate })
			p.showDecay()
		},
	}
}

func (p *decay) climateRows(f *kit.Form, d *stack.Document, climates []weathering.Climate) {
	now := d.Weather.Climate
	names := make([]string, len(climates))
	for i, climate := range climates {
		names[i] = kit.Sentence(climate.Name)
	}
	chosen := slices.Index(climates, now)
	if chosen < 0 {
		chosen = len(names)
		names = append(names, kit.Sentence(now.Name)+", changed")
	}
	if f.Choice("Climate", "What the model is left out in.", names, &chosen) && chosen < len(climates) {
		d.Weather.Climate = climates[chosen]
	}
	if f.Section("What drives it", false) {
		bind.Group(f, d, "Climate", 0)
	}
	f.Space(3 * kit.Gap)
}

// causeRows shows each cause alone.
func (p *decay) causeRows(f *kit.Form) {
	if !f.Section("Causes", false) {
		return
	}
	hint(f, "See each cause alone. Any layer can take one as a mask.")
	state := &p.View.State
	for line := range slices.Chunk(layers.Causes, 4) {
		for i, cell := range f.Row(kit.Row+2).Columns(len(line), kit.Gap) {
			view := viewport.View{Mode: viewport.Cause, Cause: line[i]}
			if !cell.Button(kit.Button{Label: kit.Sentence(string(line[i])), On: state.View == view}) {
				continue
			}
			if state.View == view {
				view = viewport.View{}
			}
			state.Show(view)
		}
	}
}
