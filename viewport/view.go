package viewport

import (
	"image"

	"patina/materials"
)

// Mode is what the model's surface shows.
type Mode int

// The modes.
const (
	Shaded Mode = iota
	OneChannel
	WearThreshold
	UVChecker
	Validation
)

// View is a mode with its subject. The zero value is the shaded picture.
type View struct {
	Mode Mode
	// Channel is the one that OneChannel shows, as its stored values.
	Channel materials.Channel
	// Component is 1, 2 or 3 for one of a three-number channel's as a grey, and 0 for all.
	Component int
	// Set is the one that UVChecker shows.
	Set materials.UVSet
}

// Layout shares the picture between the model and the 2D view of a texture.
type Layout int

// The layouts. Split has the model on the left.
const (
	ModelOnly Layout = iota
	Split
	SheetOnly
)

// Panes returns where the model and the 2D view lie in the picture. Either may be empty.
func (s Scene) Panes() (model, sheet image.Rectangle) {
	edge := [...]int{ModelOnly: s.Size.X, Split: s.Size.X / 2, SheetOnly: 0}[s.Layout]
	return image.Rect(0, 0, edge, s.Size.Y), image.Rect(edge, 0, s.Size.X, s.Size.Y)
}
