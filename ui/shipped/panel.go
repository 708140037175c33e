package shipped

import (
	"fmt"
	"math"

	"patina/materials"
	"patina/stack"
	"patina/stack/shipped"
	"patina/textures"
	"patina/textures/dxt"
	"patina/ui/bind"
	"patina/ui/kit"
	"patina/viewport/display"
)

func (p *preview) drawPanel(b kit.Box) {
	b.Form("shipped", func(f *kit.Form) {
		chosen := int(p.state.Comparison)
		f.Row(kit.Row).Segments([]string{"Alone", "Wipe", "Error"}, &chosen)
		p.state.Comparison = display.Comparison(chosen)
		p.optionRows(f)
		result := p.View.Content().Shipped
		if result == nil {
			f.Paragraph(kit.Dim, "Compressing…")
			return
		}
		for set, index := range p.Selection.Sheets {
			p.sheetRows(f, result, stack.SheetID{Set: materials.UVSet(set), Index: index})
		}
		f.Space(kit.Gap)
		f.Paragraph(kit.Caption.In(kit.InkFaint),
			"Figures are PSNR: over 40 dB is hard to see, and under 30 is plain. Click a channel to map its error.")
	})
}

// optionRows edit the same choices as the Export dialog.
func (p *preview) optionRows(f *kit.Form) {
	o := &p.ExportOptions
	bind.Compression(f, &o.BC7)
	kit.Choose(f, "Quality", "How hard the compressor searches, here and in exports.", []dxt.Quality{
		dxt.Fast, dxt.Normal, dxt.Best,
	}, nil, &o.Quality)
	if !o.BC7 {
		f.Toggle("Dither", "Trades the bands in smooth gradients for a fine grain.", &o.Dither)
	}
}

func (p *preview) sheetRows(f *kit.Form, result *shipped.Result, id stack.SheetID) {
	c := result.Decoded
	if !c.Document.Has(id) {
		return // it is newer than the result
	}
	f.Heading(bind.Noun(id.Set) + ": " + c.Document.Sheet(id).Name)
	for channel := range materials.ChannelCount {
		decibels := result.PSNR(id, channel)
		if channel.UVSet() == id.Set && !math.IsNaN(decibels) {
			p.channelRow(f.Top(kit.Row), channel, decibels)
		}
	}
}

func (p *preview) channelRow(row kit.Box, c materials.Channel, decibels float64) {
	label := c.Info().Label
	mapped := p.state.Comparison == display.ErrorMap && p.state.Channel == c
	if row.Item(label+" error", "Map the error in "+label, mapped).Clicked {
		p.state.Comparison = display.ErrorMap
		p.state.Channel = c
	}
	row = row.Inset(kit.Gap, 0)
	row.Left(96).Text(kit.Body, label)
	if math.IsInf(decibels, 1) {
		row.Text(kit.Dim.End(), "exact")
		return
	}
	row.Right(60).Text(kit.Body.End(), fmt.Sprintf("%.1f dB", decibels))
	const worst, plain, best = 20, 30, 60
	ink := kit.Accent
	if decibels < plain {
		ink = kit.Warning
	}
	track := row.Centered(row.Width(), 4)
	track.RoundBy(2, kit.Well)
	track.Rect.Max.X = track.Rect.Min.X + int(float32(track.Rect.Dx())*textures.Saturate(float32(decibels-worst)/(best-worst)))
	track.RoundBy(2, ink)
}
