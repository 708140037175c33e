package layering

import (
	"context"
	"maps"
	"reflect"

	"gioui.org/op/paint"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	painter "patina/stack/paint"
	"patina/textures/noise"
	"patina/ui/kit"
)

// thumbnailKey names one sheet in one version of the document.
type thumbnailKey struct {
	doc   *stack.Document
	sheet stack.SheetID
}

// thumbnails has a picture for each of a sheet's masks, and for each layer that has something of its own to show.
type thumbnails map[layers.UID]thumbnail

// thumbnail is a picture of one channel of some layers.
type thumbnail struct {
	channel materials.Channel
	layers  []layers.Layer
	picture paint.ImageOp
}

// thumbnailCache is the last thumbnails, with the baked maps that they were drawn from.
type thumbnailCache struct {
	drawn thumbnails
	maps  map[layers.Map]*layers.Picture
}

// makeThumbnails runs in the background, and draws only those that have changed.
func makeThumbnails(ctx context.Context, cache *thumbnailCache, key thumbnailKey, _ stack.Progress) (thumbnails, error) {
	sheet := key.doc.Sheet(key.sheet)
	sameMaps := maps.Equal(cache.maps, sheet.Maps)
	made := wantedThumbnails(sheet)
	for uid, t := range made {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if old := cache.drawn[uid]; sameMaps && old.channel == t.channel && reflect.DeepEqual(old.layers, t.layers) {
			t.picture = old.picture
		} else {
			t.picture = paint.NewImageOp(composite.Thumbnail(sheet, t.layers, t.channel))
		}
		made[uid] = t
	}
	*cache = thumbnailCache{made, sheet.Maps}
	return made, nil
}

// wantedThumbnails says what each thumbnail is to show, and leaves the pictures out.
func wantedThumbnails(sheet *stack.Sheet) thumbnails {
	wanted := thumbnails{}
	for _, layer := range sheet.Layers {
		if c, ok := mainChannel(layer); ok {
			wanted[layer.UID] = thumbnail{channel: c, layers: unmasked(layer, c)}
		}
		for _, mask := range layer.Masks {
			const grey = materials.Smoothness
			alone := layers.Mask{Source: mask.Source, Opacity: 1}
			wanted[mask.UID] = thumbnail{channel: grey, layers: layers.Stencil(grey, alone)}
		}
	}
	return wanted
}

// chequer is what shows where a paint layer has none.
var chequer = layers.Source{
	Pattern: noise.Pattern{Kind: "checker", Scale: 4},
	Ramp:    []layers.Value{{0.1, 0.1, 0.1}, {0.18, 0.18, 0.18}},
}

// unmasked returns layers that show what one layer gives a channel, before its masks.
func unmasked(layer layers.Layer, c materials.Channel) []layers.Layer {
	alone := layers.New("", layers.Channels{c: layer.Channels[c]})
	alone.Sublayers = layer.Sublayers
	alone.Tiling = layer.Tiling
	if painter.IsPaintLayer(layer) {
		return []layers.Layer{layers.New("", layers.Channels{c: chequer}), alone}
	}
	return []layers.Layer{alone}
}

// mainChannel is the one that says most about a layer: its colour, else a map, else a value that changes something.
// An adjustment has none.
func mainChannel(layer layers.Layer) (best materials.Channel, ok bool) {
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
	return best, most > 0 && layer.Adjust == nil
}

// drawLayerThumbnail shows an icon for a layer that has nothing of its own.
func (l *layering) drawLayerThumbnail(b kit.Box, layer layers.Layer) {
	if _, ok := mainChannel(layer); ok {
		l.drawThumbnail(b, layer.UID)
		return
	}
	b.Round(kit.Well)
	b.Icon(iconOf(layer), kit.InkDim)
}

func (l *layering) drawThumbnail(b kit.Box, uid layers.UID) {
	if t, ok := l.thumbnails.Latest()[uid]; ok && b.Visible() {
		b.RoundImage(t.picture)
	} else {
		b.Round(kit.Well)
	}
}
