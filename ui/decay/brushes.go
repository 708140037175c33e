package decay

import (
	"slices"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/ui/editor"
	"patina/ui/kit"
)

// brush paints one channel of the weather, over the simulation. None of them changes peak.
type brush struct {
	label, tip string
	channel    materials.Channel
	value      float32
}

var brushes = [][]brush{
	{
		{"Wear", "Brings breaks forward", materials.Onset, 0.04},
		{"Dirt", "Adds dirt", materials.Soil, 0.9},
		{"Rust", "Adds stains", materials.Stain, 0.9},
		{"Growth", "Adds moss, sand or snow", materials.Growth, 1},
	},
	{
		{"Protect", "Keeps the surface from breaking", materials.Onset, 1},
		{"No dirt", "Cleans off dirt", materials.Soil, 0},
		{"No rust", "Cleans off stains", materials.Stain, 0},
		{"No growth", "Cleans off moss, sand or snow", materials.Growth, 0},
	},
}

func (p *decay) brushRows(f *kit.Form) {
	if !f.Section("Brushes", true) {
		return
	}
	for _, line := range brushes {
		for i, cell := range f.Row(kit.Row+2).Columns(len(line), kit.Gap) {
			b := line[i]
			inHand := p.Brush == editor.BrushOrder{Channel: b.channel, Value: b.value, InHand: true}
			if cell.Button(kit.Button{Label: b.label, Tip: b.tip, On: inHand}) {
				p.takeBrush(b)
			}
		}
	}
}

// takeBrush selects the object's layer of decay paint, which it makes if there is none.
func (p *decay) takeBrush(b brush) {
	object := p.Selection.Sheet(materials.ObjectUV)
	find := func() int {
		return slices.IndexFunc(p.Document().Sheet(object).Layers, func(l layers.Layer) bool { return l.Role == layers.DecayPaintRole })
	}
	if find() < 0 {
		p.Edit("Add decay paint", func(d *stack.Document) {
			sheet := d.Sheet(object)
			sheet.Layers = append(sheet.Layers, layers.DecayPaintRole.New(nil))
		})
	}
	p.SelectLayer(materials.ObjectUV, find(), editor.NoMask)
	p.Brush = editor.BrushOrder{Channel: b.channel, Value: b.value, Wanted: true}
	p.showDecay()
}
