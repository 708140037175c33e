package shipped

import (
	"fmt"
	"math"

	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/dxt"
	"patina/ui/bind"
	"patina/ui/kit"
)

func (p *preview) drawPanel(b kit.Box) {
	b.Form("shipped", func(f *kit.Form) {
		chosen := int(p.comparison)
		f.Row(kit.Row).Segments([]string{"Alone", "Wipe", "Error"}, &chosen)
		p.comparison = comparison(chosen)
		p.optionRows(f)
		if p.latest.Result == nil {
			f.Paragraph(kit.Dim, "Compressing…")
			return
		}
		for set, index := range p.Selection.Sheets {
			p.sheetRows(f, stack.SheetID{Set: materials.UVSet(set), Index: index})
		}
		f.Space(kit.Gap)
		f.Paragraph(kit.Caption.In(kit.InkFaint), "Figures are PSNR: over 40 dB is hard to see, and under 30 is plain. Click a channel to map its error.")
	})
}

// optionRows edit the same choices as the Export dialog.
func (p *preview) optionRows(f *kit.Form) {
	o := &p.ExportOptions
	kit.Choose(f, "Quality", "How hard the compressor searches, here and in exports.", []dxt.Quality{dxt.Fast, dxt.Normal, dxt.Best}, nil, &o.Quality)
	f.Toggle("Dither", "Trades the bands in smooth gradients for a fine grain.", &o.Dither)
}

func (p *preview) sheetRows(f *kit.Form, id stack.SheetID) {
	c := p.latest.Composite
	if !c.Document.Has(id) {
		return // it is newer than the answer
	}
	f.Heading(bind.Noun(id.Set) + ": " + c.Document.Sheet(id).Name)
	for channel := range materials.ChannelCount {
		if decibels := p.latest.PSNR(id, channel); channel.UVSet() == id.Set && !math.IsNaN(decibels) {
			p.channelRow(f.Top(kit.Row), channel, decibels)
		}
	}
}

func (p *preview) channelRow(row kit.Box, c materials.Channel, decibels float64) {
	label := c.Info().Label
	if row.Item(label+" error", "Map the error in "+label, p.comparison == heatMap && p.channel == c).Clicked {
		p.comparison, p.channel = heatMap, c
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
