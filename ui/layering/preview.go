package layering

import (
	"reflect"

	"gioui.org/op/paint"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack/composite"
	painter "patina/stack/paint"
	"patina/textures/noise"
	"patina/ui/kit"
)

// chequer is what shows where a paint layer has none.
var chequer = layers.Source{Pattern: noise.Pattern{Kind: "checker", Scale: 4}, Ramp: []layers.Value{{0.1, 0.1, 0.1}, {0.18, 0.18, 0.18}}}

// drawPreview shows what a layer gives before its masks. One with nothing of its own shows its kind.
func (l *layering) drawPreview(b kit.Box, layer layers.Layer) {
	c, ok := tellingChannel(layer)
	if !ok || layer.Adjust != nil {
		b.Round(kit.Well)
		b.Icon(iconOf(layer), kit.InkDim)
		return
	}
	alone := layers.New("", layers.Channels{c: layer.Channels[c]})
	alone.Sublayers, alone.Tiling = layer.Sublayers, layer.Tiling
	if painter.IsPaintLayer(layer) {
		l.drawThumbnail(b, c, layers.New("", layers.Channels{c: chequer}), alone)
	} else {
		l.drawThumbnail(b, c, alone)
	}
}

// tellingChannel is the one that says most about a layer: its colour, else a map, else a value that changes something.
func tellingChannel(layer layers.Layer) (best materials.Channel, ok bool) {
	most := 0
	for _, c := range channelsOf(layer) {
		worth := 1
		switch {
		case c == materials.Albedo:
			worth = 4
		case layer.Textured(c):
			worth = 3
		case materials.RGB(layer.Channels[c].Value) != c.Info().Neutral:
			worth = 2
		}
		if worth > most {
			best, most = c, worth
		}
	}
	return best, most > 0
}

func (l *layering) drawMaskPreview(b kit.Box, mask layers.Mask) {
	alone := layers.Mask{Source: mask.Source, Opacity: 1}
	l.drawThumbnail(b, materials.Smoothness, layers.Stencil(materials.Smoothness, alone)...)
}

// drawThumbnail keeps its picture until the layers or the baked maps change.
func (l *layering) drawThumbnail(b kit.Box, c materials.Channel, list ...layers.Layer) {
	if !b.Visible() {
		return
	}
	sheet := l.Document().Sheet(l.sheetID())
	kept := kit.Memo[struct {
		of      []any
		picture paint.ImageOp
	}](b, "thumbnail")
	if of := []any{list, sheet.Maps}; !reflect.DeepEqual(kept.of, of) {
		kept.of, kept.picture = of, paint.NewImageOp(composite.Thumbnail(sheet, list, c))
	}
	b.RoundImage(kept.picture)
}
