// Package decay is the Decay panel, which holds everything about decay, and the tools that go with it.
package decay

import (
	"context"
	"errors"

	"patina/materials"
	"patina/materials/library"
	"patina/materials/weathering"
	"patina/presets"
	"patina/stack"
	"patina/stack/weather"
	"patina/ui/bind"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
)

type decay struct {
	*shell.Shell
	// files are the substances and climates on offer, and makeup is the selected material's.
	files  *editor.Derived[struct{}, files]
	makeup *editor.Derived[materialOf, *weather.Makeup]
	// substance is the one that a click or the brush gives.
	substance             string
	correctTool, leakTool *shell.Tool
}

// files are the built-in substances and climates, with the user's own.
type files struct {
	substances []weathering.Substance
	climates   []weathering.Climate
	problems   error
}

func readFiles(context.Context, struct{}, stack.Progress) (files, error) {
	folder := library.ChosenFolder()
	substances, problems := weathering.SubstancesIn(string(folder))
	climates, more := weathering.ClimatesIn(string(folder))
	return files{substances, climates, errors.Join(append(problems, more...)...)}, nil
}

// Install adds the panel, its tools and its actions.
func Install(s *shell.Shell) {
	p := &decay{Shell: s, substance: "iron"}
	p.files = editor.Derive(s.Session, "Reading substances and climates", readFiles)
	p.makeup = editor.Derive(s.Session, "Finding the substances", findMakeup)
	p.makeup.Awaited = true
	p.installTools()
	s.AddPanel(shell.Panel{ID: shell.DecayPanel, Title: "Decay", Dock: shell.Right, Draw: func(b kit.Box) {
		s.EditForm(b, "form", p.rows)
	}})
	s.View.AddOverlay(p.drawLeaks)
	s.View.AddOverlay(p.drawLegend)
	s.Actions.Add(p.weatherAction())
	for _, climate := range weathering.Climates() {
		s.Actions.Add(p.climateAction(climate))
	}
}

func (p *decay) weatherAction() editor.Action {
	return editor.Action{
		Label: "Weather this model", Menu: editor.ConditionMenu, Group: 3,
		Enabled: func() bool { return !p.Document().IsWhollyWeathered() },
		Run: func() {
			p.Edit("Weather this model", (*stack.Document).UseWeathering)
			p.showDecay()
		},
	}
}

// offered lists what can be chosen. Until the user's files are read, that is what is built in.
func (p *decay) offered(d *stack.Document) files {
	p.files.Want(struct{}{})
	found := p.files.Latest()
	if found.climates == nil {
		found = files{substances: weathering.Substances(), climates: weathering.Climates()}
	}
	found.substances = weathering.Merge(d.Weather.Substances, found.substances)
	return found
}

// showDecay leaves peak, where nothing that this panel does can be seen.
func (p *decay) showDecay() {
	if state := &p.View.State; state.Age == float32(presets.Peak) && !state.LineUp {
		state.Age = float32(presets.Decayed)
	}
}

func (p *decay) material() int { return p.Selection.Sheets[materials.MaterialUV] }

func (p *decay) rows(f *kit.Form, d *stack.Document) {
	offered := p.offered(d)
	if offered.problems != nil {
		f.Paragraph(kit.Dim, offered.problems.Error())
	}
	if !d.IsWeathered() {
		f.Paragraph(kit.Dim, "This model decays in flat swatches. Weathering works out where rain, sun and damp would reach it.")
		p.ActionButton(f.Row(kit.Row+4), p.weatherAction(), kit.Button{Label: "Weather this model", Primary: true})
	} else {
		p.climateRows(f, d, offered.climates)
	}
	bind.ChooseSheet(p.Session, f.Labelled("Material", ""), d, materials.MaterialUV)
	bind.Setting(f, d, stack.SettingByKey("decay"), p.material())
	if d.Materials[p.material()].Decay == materials.WeatheredDecay {
		p.substanceRows(f, d, offered.substances)
		p.brushRows(f)
		p.siteRows(f, d)
		p.causeRows(f)
	}
	p.colorRows(f, d)
	if f.Changed != "" {
		p.showDecay()
	}
}

func hint(f *kit.Form, text string) { f.Paragraph(kit.Caption.In(kit.InkFaint), text) }
