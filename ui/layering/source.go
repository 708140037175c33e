package layering

import (
	"cmp"
	"fmt"
	"slices"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures/noise"
	"patina/ui/kit"
	"patina/ui/unique"
)

var kindNames = [...]string{
	layers.FromValue:     "Flat value",
	layers.FromPicture:   "Image",
	layers.FromPattern:   "Pattern",
	layers.FromMap:       "Model's shape",
	layers.FromPaint:     "Paint",
	layers.FromCodes:     "Colour ID",
	layers.FromParts:     "Parts",
	layers.FromSolid:     "Solid",
	layers.FromDecal:     "Decal's image",
	layers.FromGenerator: "Generator",
}

// embossInfo describes a height that raises and sinks as if it were a channel.
var embossInfo = &materials.ChannelInfo{
	Stored: 1, Neutral: materials.Grey(layers.EmbossLevel), Tip: "Lighter than mid-grey raises the surface, and darker sinks it.",
}

// storer puts a source in its place in a later version of the document, for changes that wait for an answer.
type storer func(*stack.Document, layers.Source)

func (l *layering) sourceRows(f *kit.Form, s *layers.Source, info *materials.ChannelInfo, store storer) {
	l.kindRow(f, s, info, store)
	switch s.Kind() {
	case layers.FromValue:
		valueRow(f, "Value", info, &s.Value)
		return
	case layers.FromPaint:
		f.Paragraph(kit.Caption, "Paint on it with the brush (B) and the eraser (E).")
		if info == layers.MaskInfo {
			f.Toggle("Invert", "Swaps black and white.", &s.Levels.Invert)
		}
		return
	case layers.FromParts:
		l.partsRows(f, s)
		return
	case layers.FromCodes:
		codeRows(f, s)
		return
	case layers.FromGenerator:
		generatorRows(f, &s.Generator)
		if info == layers.MaskInfo {
			f.Toggle("Invert", "Shows the layer everywhere else.", &s.Levels.Invert)
			return
		}
	case layers.FromSolid:
		solidRows(f, &s.Solid)
	case layers.FromPicture, layers.FromDecal:
		l.imageRows(f, s, info, store)
	case layers.FromPattern:
		l.patternRows(f, s, store)
	case layers.FromMap:
		if slices.Contains(layers.Causes, s.Map) {
			kit.Choose(f, "Cause", "Which of weathering's causes it follows.", layers.Causes, nil, &s.Map)
		} else {
			bakedRow(f, s)
		}
	}
	if info.Kind == materials.Direction {
		orOne(f, kit.Slider{Label: "Strength", Tip: "How steep its bumps are.", Max: 8}, &s.Strength)
		return
	}
	if s.IsTiled() {
		l.triplanarRow(f, *s, store)
	}
	if info != layers.MaskInfo {
		rampRows(f, s, info)
	}
	levelsRows(f, &s.Levels)
	if info == layers.MaskInfo && s.IsTiled() {
		tilingRows(f, &s.Tiling)
	}
}

func (l *layering) kindRow(f *kit.Form, s *layers.Source, info *materials.ChannelInfo, store storer) {
	was := s.Kind()
	offered := []layers.SourceKind{
		layers.FromValue, layers.FromPicture, layers.FromPattern, layers.FromSolid, layers.FromGenerator, layers.FromMap,
	}
	if !slices.Contains(offered, was) {
		offered = append(offered, was)
	}
	names := make([]string, len(offered))
	for i, o := range offered {
		names[i] = kindNames[o]
	}
	chosen := slices.Index(offered, was)
	if !f.Labelled("From", "Where the values come from.").Dropdown("From", "", names, &chosen) || offered[chosen] == was {
		return
	}
	switch offered[chosen] {
	case layers.FromValue:
		*s = layers.FlatColor(info.Neutral)
		f.Note("Source", true)
	case layers.FromPattern:
		*s = l.patternOf("fractal")
		f.Note("Source", true)
	case layers.FromPicture:
		l.replacePicture(layers.Source{}, store)
	case layers.FromSolid:
		l.storeShaped(layers.Source{Solid: noise.Solid{Kind: noise.SolidKinds[0].Name}}, store)
	case layers.FromGenerator:
		l.storeShaped(layers.Source{Generator: layers.GeneratorKinds[0].Usual}, store)
	case layers.FromMap:
		l.storeShaped(meshMasks[0].Source, store)
	}
}

func (l *layering) storeShaped(s layers.Source, store storer) {
	unique.Require(l.Shell, l.sheetID(), "A source that follows the model's shape", func() {
		l.Edit("Source", func(d *stack.Document) { store(d, s) })
	})
}

func (l *layering) triplanarRow(f *kit.Form, s layers.Source, store storer) {
	const label, tip = "Triplanar", "Casts it onto the model from three sides instead of following the UVs, so that no seam shows."
	if !f.Labelled(label, tip).Switch(label, tip, &s.Triplanar) {
		return
	}
	change := func() { l.Edit(label, func(d *stack.Document) { store(d, s) }) }
	if s.Triplanar {
		unique.Require(l.Shell, l.sheetID(), "A triplanar pattern or image", change)
	} else {
		change()
	}
}

func (l *layering) replacePicture(s layers.Source, store storer) {
	l.Files.ChoosePicture("Choose an image", func(p *layers.Picture) {
		s.Picture = p
		l.Edit("Use "+p.Name, func(d *stack.Document) { store(d, s) })
	})
}

func valueRow(f *kit.Form, label string, info *materials.ChannelInfo, v *layers.Value) bool {
	if info.Components() == 3 {
		return f.Color(label, info.Tip, (*materials.RGB)(v))
	}
	slider := kit.Slider{Label: label, Tip: info.Tip, Default: info.Neutral[0]}
	if c, ok := materials.ChannelByKey(info.Key); ok {
		slider.Meaning = c.Meaning
	} else if info == embossInfo {
		slider.Meaning = layers.EmbossMeaning
	}
	changed := f.Slider(slider, &v[0])
	if changed {
		*v = layers.Value(materials.Grey(v[0]))
	}
	return changed
}

func (l *layering) imageRows(f *kit.Form, s *layers.Source, info *materials.ChannelInfo, store storer) {
	width, height := s.Picture.Image.Size()
	tip := fmt.Sprintf("%d × %d. Click to choose another.", width, height)
	if f.Labelled("Image", "").Button(kit.Button{Label: cmp.Or(s.Picture.Name, "Baked"), Tip: tip}) {
		l.replacePicture(*s, store)
	}
	if info.Components() == 1 {
		kit.Choose(f, "Read its", "The part of the image to use.", layers.Components, layers.Component.Label, &s.Component)
	}
	if offered := layers.EncodingsOf(info.Kind); offered != nil {
		label := func(e layers.Encoding) string { return e.Label(info.Kind) }
		kit.Choose(f, "It holds", "What the image's values mean.", offered, label, &s.Encoding)
	}
}

func bakedRow(f *kit.Form, s *layers.Source) {
	names := make([]string, len(meshMasks))
	for i, m := range meshMasks {
		names[i] = m.Name
	}
	chosen := slices.IndexFunc(meshMasks, func(m layers.Mask) bool { return m.Map == s.Map })
	if s.Map == layers.OcclusionMap && !s.Levels.Invert {
		names[chosen] = "Occlusion"
	}
	if f.Choice("Finds", "What it picks out on the model. The levels below set how much.", names, &chosen) {
		m := meshMasks[chosen]
		s.Map, s.Component, s.Levels = m.Map, m.Component, m.Levels
	}
	if s.Map == layers.VertexColorMap {
		painted := []layers.Component{layers.Red, layers.Green, layers.Blue}
		kit.Choose(f, "Read its", "Artists often paint a different mask in each.", painted, layers.Component.Label, &s.Component)
	}
}

// rampRows edit the values that black, white and any stops between them become.
func rampRows(f *kit.Form, s *layers.Source, info *materials.ChannelInfo) {
	ramp := slices.Clone(s.Ramp)
	if len(ramp) < 2 {
		ramp = []layers.Value{{}, {1, 1, 1}}
	}
	plain := *info
	if s.Encoding != layers.Plain {
		plain.Key = "" // the stops are not yet in the channel's own terms
	}
	for i := range ramp {
		label := fmt.Sprintf("%d%% gives", 100*i/(len(ramp)-1))
		switch i {
		case 0:
			label = "Black gives"
		case len(ramp) - 1:
			label = "White gives"
		}
		plain.Neutral = materials.Grey(float32(i) / float32(len(ramp)-1))
		if valueRow(f, label, &plain, &ramp[i]) {
			s.Ramp = ramp
		}
	}
}

func (l *layering) partsRows(f *kit.Form, s *layers.Source) {
	d := l.Document()
	for _, part := range d.PartsOf(l.sheetID()) {
		name := d.PartName(part)
		on := slices.Contains(s.Parts, part)
		// A mask of no parts would be saved as no mask, so the last one stays.
		if !f.Note("Parts", f.Row(kit.Row).Scope(part).Disabled(on && len(s.Parts) == 1).Checkbox(name, "", &on)) {
			continue
		}
		s.Parts = slices.DeleteFunc(slices.Clone(s.Parts), func(p int) bool { return p == part })
		if on {
			s.Parts = append(s.Parts, part)
		}
	}
}
