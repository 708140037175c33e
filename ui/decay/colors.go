package decay

import (
	"patina/materials"
	"patina/stack"
	"patina/ui/bind"
	"patina/ui/kit"
)

var swatches = []struct {
	group, flat, weathered string
	chosen                 func(*materials.Chosen) *bool
}{
	{
		"Decayed", "What shows where wear has reached.", "What lies under a break.",
		func(c *materials.Chosen) *bool { return &c.Decayed },
	},
	{
		"Dead", "What the whole surface turns to when dead.", "What the surface fades to.",
		func(c *materials.Chosen) *bool { return &c.Dead },
	},
	{
		"Mottle", "The blotches on a dead surface.", "What grows on it.",
		func(c *materials.Chosen) *bool { return &c.Mottle },
	},
}

func (p *decay) colorRows(f *kit.Form, d *stack.Document) {
	m := &d.Materials[p.material()]
	isFlat := m.Decay == materials.FlatDecay
	if f.Section("Dirt and scale", false) {
		p.dirtRows(f, d, m)
	}
	for _, swatch := range swatches {
		if isFlat {
			if f.Section(swatch.group, true) {
				hint(f, swatch.flat)
				bind.Group(f, d, swatch.group, p.material())
			}
			continue
		}
		f.Within("weathered "+swatch.group, false, func() {
			if !f.Section(swatch.group, false) {
				return
			}
			hint(f, swatch.weathered)
			chosen := swatch.chosen(&m.Chosen)
			f.Toggle("My own", "Off leaves it to the substance and the climate.", chosen)
			if *chosen {
				bind.Group(f, d, swatch.group, p.material())
			}
		})
	}
}

func (p *decay) dirtRows(f *kit.Form, d *stack.Document, m *stack.Material) {
	bind.Setting(f, d, stack.SettingByKey("wear_scale"), p.material())
	w := p.shownWeathering(d)
	if w == nil {
		bind.Setting(f, d, stack.SettingByKey("grime_color"), p.material())
		bind.Setting(f, d, stack.SettingByKey("dust_color"), p.material())
		return
	}
	// A well shows the colour that is in use, which until the artist picks one is the climate's.
	well := func(key string, inUse materials.RGB) {
		setting := *stack.SettingByKey(key)
		setting.Get = func(*stack.Document, int) materials.RGB { return inUse }
		bind.Setting(f, d, &setting, p.material())
	}
	well("grime_color", w.GrimeColor)
	well("dust_color", w.DustColor)
	well("stain_color", w.StainColor)
	chosen := &m.Chosen
	if chosen.Grime || chosen.Dust || chosen.Stain {
		const label = "Follow the climate"
		if f.Note(label, f.Buttons(kit.Button{Label: label}) == 0) {
			chosen.Grime, chosen.Dust, chosen.Stain = false, false, false
		}
	}
}

func (p *decay) shownWeathering(d *stack.Document) *materials.Weathering {
	shown := stack.Composite{Document: d}
	if latest := p.Composite(); latest != nil {
		shown.Stains = latest.Stains
	}
	return shown.WeatheringOf(p.material())
}
