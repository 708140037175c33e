package layering

import (
	"cmp"
	"image"
	"slices"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/textures/noise"
	"patina/ui/kit"
	"patina/ui/shell"
)

func kindOf(p noise.Pattern) noise.Kind {
	return noise.Kinds[max(slices.IndexFunc(noise.Kinds, func(k noise.Kind) bool { return k.Name == p.Kind }), 0)]
}

func (l *layering) patternRows(f *kit.Form, s *layers.Source, store storer) {
	p := &s.Pattern
	kind := kindOf(s.Pattern)
	if f.Labelled("Pattern", "Every pattern tiles.").Button(kit.Button{Label: kind.Label + "…"}) {
		l.ShowDialog(l.gallery(*s, store))
	}
	shape := func(s kit.Slider, value *float32) {
		if v := cmp.Or(*value, s.Default); f.Slider(s, &v) {
			*value = v
		}
	}
	shape(kit.Slider{Label: "Scale", Tip: "How many features fit across it.", Min: 1, Max: 512, Default: kind.Scale, Log: true}, &p.Scale)
	shape(kit.Slider{
		Label: "Stretch", Tip: "Above 1 stretches it sideways, and under 1 upright.",
		Min: 1.0 / 64, Max: 64, Default: kind.Stretch, Log: true,
	}, &p.Stretch)
	if kind.Amount != "" {
		f.Slider(kit.Slider{Label: kind.Amount, Min: -1, Max: 1}, &p.Amount)
	}
	f.Slider(kit.Slider{Label: "Warp", Tip: "Bends it out of true."}, &p.Warp)
	seedRow(f, &p.Seed)
}

// gallery shows every pattern, and gives a source the one that is picked.
func (l *layering) gallery(s layers.Source, store storer) shell.Dialog {
	const columns = 9
	return shell.Dialog{Title: "Choose a pattern", Width: 760, Height: 660, Draw: func(body kit.Box) (done bool) {
		body.Inset(2*kit.Gap, 2*kit.Gap).Scroll("patterns", func(list *kit.Box) {
			for kinds := range slices.Chunk(noise.Kinds, columns) {
				for i, cell := range list.Top(98).Columns(columns, 0)[:len(kinds)] {
					if kind := kinds[i]; drawKind(cell, kind, kind.Name == s.Pattern.Kind) {
						s.Pattern = noise.Pattern{Kind: kind.Name, Seed: s.Pattern.Seed}
						done = true
						l.Edit("Use "+kind.Label, func(d *stack.Document) { store(d, s) })
					}
				}
			}
		})
		return done
	}}
}

func drawKind(cell kit.Box, kind noise.Kind, current bool) (clicked bool) {
	in := cell.Item(kind.Label, "", current)
	cell = cell.Inset(0, kit.Gap)
	cell.Bottom(18).Text(kit.Caption.In(kit.Ink).Middle(), kind.Label)
	cell.Centered(64, 64).RoundImage(cell.Picture([2]string{"pattern", kind.Name}, func() image.Image {
		// Fine patterns are shown close up, or they would be a grey blur.
		sample := layers.Source{Pattern: noise.Pattern{Kind: kind.Name, Scale: min(kind.Scale, max(8, kind.Scale/8))}}
		const grey = materials.Smoothness
		return composite.Thumbnail(new(stack.Sheet), []layers.Layer{layers.New("", layers.Channels{grey: sample})}, grey)
	}))
	return in.Clicked
}

// follow keeps a name that the artist has not chosen true to its pattern.
func follow(name *string, before, after layers.Source) {
	if before.Pattern.Kind != "" && after.Pattern.Kind != "" && *name == kindOf(before.Pattern).Label {
		*name = kindOf(after.Pattern).Label
	}
}
