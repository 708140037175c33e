package painting

import (
	"strings"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack/paint"
	"patina/ui/bind"
	"patina/ui/kit"
)

var sizeSlider = kit.Slider{
	Label: "Size", Tip: "The brush's width on screen. [ and ] change it.", Min: smallest, Max: largest,
	Default: paint.DefaultBrush().Size, Log: true, Whole: true, Meaning: func(float32) string { return "size" },
}

// drawOptions fills the bar over the picture with what is changed most often.
func (p *painting) drawOptions(bar kit.Box) {
	switch p.View.Tool() {
	case p.fill:
		p.drawFillChoice(bar.Right(bar.Width() / 2))
		bar.Right(kit.Gap)
	case p.brushTool, p.eraser:
		bar.Right(bar.Width()/2).Slider(sizeSlider, &p.brush.Size)
		bar.Right(kit.Gap)
	}
	if p.onMask() {
		bar.Inset(kit.Gap, 0).Text(kit.Body, "Mask of "+p.Selection.Layer(p.Document(), p.Selection.Set).Name)
	} else {
		p.drawChannelMenu(bar)
	}
}

func (p *painting) drawChannelMenu(b kit.Box) {
	var names, chosen []string
	for c := range materials.ChannelCount {
		names = append(names, c.Info().Label)
		if p.chosen[c] {
			chosen = append(chosen, c.Info().Label)
		}
	}
	first := int(p.channels()[0])
	names[first] = strings.Join(chosen, ", ")
	if b.Dropdown("Painted channel", "The channel to paint. The Brush panel can add more.", names, &first) {
		p.choose(materials.Channel(first), true)
	}
}

func (p *painting) drawFillChoice(b kit.Box) {
	chosen := 0
	if p.wholePart {
		chosen = 1
	}
	b.Segments([]string{"Island", "Part"}, &chosen)
	p.wholePart = chosen == 1
}

func (p *painting) drawPanel(b kit.Box) {
	b.Form("brush", func(f *kit.Form) {
		if tool := p.View.Tool(); tool == p.brushTool || tool == p.eraser {
			p.presetRows(f)
			p.shapeRows(f)
		}
		if p.onMask() {
			f.Heading("Mask")
			f.Slider(kit.Slider{Label: "Value", Tip: "White shows the layer and black hides it.", Default: 1}, &p.maskValue)
			f.Paragraph(kit.Caption, "Select the layer instead of its mask to paint channels.")
			return
		}
		for _, set := range []materials.UVSet{materials.ObjectUV, materials.MaterialUV} {
			f.Heading(kit.Capitalized(bind.Noun(set)) + " channels")
			for _, c := range set.Channels() {
				p.channelRow(f.Row(kit.Row).Scope(c), c)
			}
		}
	})
}

func (p *painting) channelRow(row kit.Box, c materials.Channel) {
	info := c.Info()
	on := p.chosen[c]
	if row.Left(116).Checkbox(info.Label, info.Tip, &on) {
		if on {
			p.choose(c, false)
		} else if len(p.channels()) > 1 {
			p.chosen[c] = false
		}
	}
	row = row.Disabled(!p.chosen[c])
	meaning := c.Meaning
	if c.IsHeight() {
		meaning = layers.EmbossMeaning
	}
	switch {
	case info.Kind == materials.Direction:
		row.Text(kit.Caption.In(kit.InkFaint), "smooths bumps away")
	case info.Components() == 3:
		row.ColorWell(info.Label+" paint", "", &p.values[c])
	case row.Slider(kit.Slider{Label: info.Label + " paint", Default: startingValue(c)[0], Meaning: meaning}, &p.values[c][0]):
		p.values[c] = materials.Grey(p.values[c][0])
	}
}
