package paint

import (
	"slices"

	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
)

// Marks say how much a brush or a fill covered each texel that it touched.
type Marks []mark

type mark struct {
	tile   int
	amount *[area]float32
	// colours are a stamp's own, or nil.
	colours *[area]materials.RGB
}

func (marks Marks) touched() Marks {
	return slices.DeleteFunc(marks, func(m mark) bool { return m.amount == nil })
}

// Ink is a canvas and what a stroke lays on it.
type Ink struct {
	Canvas *layers.Canvas
	Info   *materials.ChannelInfo
	Value  materials.RGB
	// Erase takes paint off instead.
	Erase bool
}

// Onto returns the inks with new canvases that have the marks on them.
func (marks Marks) Onto(inks []Ink) []Ink {
	inks = slices.Clone(inks)
	for i := range inks {
		inks[i].Canvas = inks[i].Canvas.Fork()
	}
	textures.Parallel(len(marks), func(i int) {
		for _, ink := range inks {
			tile := &ink.Canvas.Tiles[marks[i].tile]
			if ink.Erase {
				*tile = marks[i].erased(*tile)
			} else {
				*tile = marks[i].painted(*tile, ink)
			}
		}
	})
	return inks
}

func (m mark) painted(old *layers.PaintTile, ink Ink) *layers.PaintTile {
	tile := &layers.PaintTile{Values: make([]layers.PaintBuffer, ink.Info.Components())}
	if old != nil {
		tile.Cover = old.Cover
		copy(tile.Values, old.Values)
	}
	for i, amount := range m.amount {
		if amount == 0 {
			continue
		}
		cover := textures.Mix(float32(tile.Cover[i])/65535, 1, amount)
		tile.Cover[i] = uint16(cover*65535 + 0.5)
		value, share := ink.Value, amount/cover
		if m.colours != nil && ink.Info.Kind == materials.Color {
			value = m.colours[i]
		} else if ink.Info.Kind == materials.Oxide {
			share = float32(int(share + 0.5)) // between two oxides may lie a reserved code
		}
		for c := range tile.Values {
			tile.Values[c][i] = uint16(textures.Saturate(textures.Mix(float32(tile.Values[c][i])/65535, value[c], share))*65535 + 0.5)
		}
	}
	return tile
}

func (m mark) erased(old *layers.PaintTile) *layers.PaintTile {
	if old == nil {
		return nil
	}
	tile := *old
	for i, amount := range m.amount {
		tile.Cover[i] = uint16(float32(tile.Cover[i]) * (1 - amount))
	}
	if tile.Cover == (layers.PaintBuffer{}) {
		return nil
	}
	return &tile
}
