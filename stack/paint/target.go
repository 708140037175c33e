package paint

import (
	"maps"
	"slices"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
)

// NoMask makes a target the layer's channels.
const NoMask = -1

// Target is where in a document paint goes: some channels of a layer, or one of its masks.
type Target struct {
	Sheet       stack.SheetID
	Layer, Mask int
	// prepared finds the layer again once Prepare has chosen it, even if it moves during the stroke.
	prepared layers.UID
	// Values gives what is painted into each channel, and MaskValue into a mask.
	Values    map[materials.Channel]materials.RGB
	MaskValue float32
}

// IsPaintLayer reports whether a layer holds nothing but paint, so that painting on it hides nothing of its own.
func IsPaintLayer(l layers.Layer) bool {
	for _, source := range l.Channels {
		if source.Paint == nil {
			return false
		}
	}
	return !l.Folder && l.Adjust == nil && len(l.Sublayers) == 0
}

// Prepare gives the target a canvas for everything that it paints. Paint never
// replaces another source: where the layer is not a paint layer a new one goes
// on top of the sheet, and where the mask is not paint a new one follows it.
func (t *Target) Prepare(d *stack.Document) {
	sheet := d.Sheet(t.Sheet)
	if t.Mask == NoMask {
		t.prepareChannels(sheet)
	} else {
		t.prepareMask(sheet)
	}
	d.Identify()
	t.prepared = sheet.Layers[t.Layer].UID
}

func (t *Target) prepareMask(sheet *stack.Sheet) {
	layer := &sheet.Layers[t.Layer]
	if layer.Masks[t.Mask].Kind() == layers.FromPaint {
		return
	}
	touchUp := layers.NewMask("Paint", layers.Source{Paint: layers.NewCanvas(sheet.Width, sheet.Height)})
	touchUp.Blend = layers.Cover
	t.Mask = len(layer.Masks)
	layer.Masks = append(layer.Masks, touchUp)
}

func (t *Target) prepareChannels(sheet *stack.Sheet) {
	if t.Layer < 0 || !IsPaintLayer(sheet.Layers[t.Layer]) {
		top := len(sheet.Layers) - 1
		if top < 0 || !IsPaintLayer(sheet.Layers[top]) || !sheet.Layers[top].CoversAll() {
			sheet.Layers = append(sheet.Layers, layers.New("Paint", nil))
		}
		t.Layer = len(sheet.Layers) - 1
	}
	layer := &sheet.Layers[t.Layer]
	for c := range t.Values {
		if !layer.Has(c) {
			layer.Give(c, layers.Source{Paint: CanvasFor(sheet, *layer)})
		}
	}
}

// CanvasFor returns a blank canvas for a paint layer. All of a layer's have one size, so that one stroke serves them.
func CanvasFor(sheet *stack.Sheet, layer layers.Layer) *layers.Canvas {
	for _, source := range layer.Channels {
		return layers.NewCanvas(source.Paint.Width, source.Paint.Height)
	}
	return layers.NewCanvas(sheet.Width, sheet.Height)
}

func (t *Target) channels() []materials.Channel { return slices.Sorted(maps.Keys(t.Values)) }

// Inks returns the canvases of a prepared target.
func (t *Target) Inks(d *stack.Document, erase bool) []Ink {
	layer := d.Sheet(t.Sheet).Layers[t.Layer]
	if t.Mask != NoMask {
		return []Ink{{layer.Masks[t.Mask].Paint, layers.MaskInfo, materials.Grey(t.MaskValue), erase}}
	}
	var inks []Ink
	for _, c := range t.channels() {
		inks = append(inks, Ink{layer.Channels[c].Paint, c.Info(), t.Values[c], erase})
	}
	return inks
}

// Swap replaces each canvas of before, wherever the target's layer holds it, with its partner in after.
func (t *Target) Swap(d *stack.Document, before, after []Ink) {
	layers.Rewrite(t.layerIn(d), func(s *layers.Source) {
		if i := slices.IndexFunc(before, func(ink Ink) bool { return ink.Canvas == s.Paint }); i >= 0 {
			s.Paint = after[i].Canvas
		}
	})
}

// layerIn is the prepared layer in any version, as a list that is empty if it has gone.
func (t *Target) layerIn(d *stack.Document) []layers.Layer {
	if layer, _ := d.FindLayer(t.prepared); layer != nil {
		return []layers.Layer{*layer}
	}
	return nil
}

// Holds reports whether a document still has these canvases in the target, as it may not after an undo.
func (t *Target) Holds(d *stack.Document, inks []Ink) bool {
	for source := range layers.Sources(t.layerIn(d)) {
		if source.Paint == inks[0].Canvas {
			return true
		}
	}
	return false
}
