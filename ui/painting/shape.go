package painting

import (
	"cmp"
	"context"
	"path/filepath"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials/layers"
	"patina/stack"
	"patina/stack/paint"
	"patina/ui/kit"
)

// shapeRows are those that are changed often. The rest fold away, to leave room for the channels.
func (p *painting) shapeRows(f *kit.Form) {
	b := &p.brush
	usual := paint.DefaultBrush()
	size := sizeSlider
	size.Meaning = inPixelsMeaning
	f.Slider(size, &b.Size)
	if b.Stamp == nil {
		f.Slider(kit.Slider{Label: "Hardness", Tip: "How much of the brush is at full strength.", Default: usual.Hardness}, &b.Hardness)
	} else {
		f.Slider(kit.Slider{Label: "Angle", Tip: "Turns the stamp.", Min: -180, Max: 180, Whole: true}, &b.Angle)
	}
	const flowTip = "How much each dab covers. Low values build up gently."
	f.Slider(kit.Slider{Label: "Flow", Tip: flowTip, Min: 0.01, Max: 1, Default: usual.Flow}, &b.Flow)
	p.stampRow(f)
	mirror := int(p.mirror)
	f.Labelled("Mirror", "Paints both sides at once, across the middle of the model.").Segments([]string{"Off", "X", "Y", "Z"}, &mirror)
	p.mirror = paint.Mirror(mirror)
	if f.Section("Pen, stroke and jitter", false) {
		strokeRows(f, b)
	}
}

func inPixelsMeaning(float32) string { return "pixels" }

func strokeRows(f *kit.Form, b *paint.Brush) {
	const pressureTip = "What a pen's pressure changes. A mouse always presses fully."
	cells := f.Labelled("Pressure", pressureTip).Columns(2, kit.Gap)
	cells[0].Checkbox("On size", pressureTip, &b.PressureSize)
	cells[1].Checkbox("On flow", pressureTip, &b.PressureFlow)
	const steadyTip = "The brush trails the pointer by this much, which smooths out a shaky hand."
	f.Slider(kit.Slider{Label: "Steady", Tip: steadyTip, Max: 100, Whole: true, Meaning: inPixelsMeaning}, &b.Steady)
	f.Slider(kit.Slider{
		Label: "Spacing", Tip: "The gap between dabs, in brush widths.",
		Min: 0.02, Max: 4, Default: paint.DefaultBrush().Spacing, Log: true,
	}, &b.Spacing)
	f.Slider(kit.Slider{Label: "Scatter", Tip: "How far dabs stray from the stroke, in brush widths.", Max: 3}, &b.Jitter.Scatter)
	f.Slider(kit.Slider{Label: "Size jitter", Tip: "How much smaller a dab may be, at random."}, &b.Jitter.Size)
	f.Slider(kit.Slider{Label: "Flow jitter", Tip: "How much fainter a dab may be, at random."}, &b.Jitter.Flow)
	if b.Stamp != nil {
		f.Slider(kit.Slider{Label: "Angle jitter", Tip: "How far a dab may be turned, at random. 1 is any way."}, &b.Jitter.Angle)
		f.Toggle("Follow stroke", "Turns the stamp the way that the stroke goes.", &b.FollowStroke)
	}
}

func (p *painting) stampRow(f *kit.Form) {
	row := f.Labelled("Stamp", "An image to paint with: a decal, a logo or a brush tip. Its colours go into Albedo and Emission.")
	remove := kit.Button{Icon: icons.NavigationClose, Tip: "Back to the round brush", Flat: true}
	if p.brush.Stamp != nil && row.Right(kit.Row).Button(remove) {
		round := paint.Presets[0]
		round.Brush.Size = p.brush.Size
		p.brush = round.Brush
		p.presets.current = round
	}
	name := kit.Capitalized(p.presets.current.Tip)
	if path := p.presets.current.StampPath; path != "" {
		name = filepath.Base(path)
	}
	if row.Button(kit.Button{Label: cmp.Or(name, "Choose an image…")}) {
		p.Files.ChoosePicture("Choose a stamp", p.takeStamp)
	}
}

func (p *painting) takeStamp(picture *layers.Picture) {
	p.Jobs.Start("Preparing the stamp", func(context.Context, stack.Progress) (func(), error) {
		stamp := paint.NewStamp(picture.Image)
		return func() {
			// A click should leave one whole decal.
			p.brush = paint.Brush{Size: p.brush.Size, Flow: 1, Spacing: 1, Stamp: stamp}
			p.presets.current = paint.Preset{StampPath: picture.Path}
		}, nil
	})
}
