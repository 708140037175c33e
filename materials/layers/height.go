package layers

import (
	"fmt"

	"patina/materials"
)

// HeightMode says what a layer's height does to the heights under it, and whether it shows in the normals.
type HeightMode string

// The height modes.
const (
	// ParallaxOnly suits a layer whose own normal map has its bumps already.
	ParallaxOnly HeightMode = ""
	// Carve blends as any channel does, with white at the surface, and shows in the normals.
	Carve HeightMode = "carve"
	// Emboss raises what lies under it where it is lighter than mid-grey, sinks it where it is darker, and shows in the normals.
	Emboss HeightMode = "emboss"
)

// HeightModes lists them in menu order.
var HeightModes = []HeightMode{Emboss, Carve, ParallaxOnly}

// UnmarshalText refuses an unknown mode.
func (m *HeightMode) UnmarshalText(text []byte) error { return oneOf(m, text, HeightModes...) }

// Label says what the mode does.
func (m HeightMode) Label() string {
	switch m {
	case Emboss:
		return "Raises and sinks"
	case Carve:
		return "Replaces, with bump"
	}
	return "Parallax only"
}

// EmbossLevel is the height that neither raises nor sinks.
const EmbossLevel = 0.5

// EmbossMeaning puts a height that embosses into words.
func EmbossMeaning(v float32) string {
	switch percent := 200 * (v - EmbossLevel); {
	case percent >= 0.5:
		return fmt.Sprintf("%.0f%% raised", percent)
	case percent <= -0.5:
		return fmt.Sprintf("%.0f%% sunk", -percent)
	}
	return "level"
}

// Embosses reports whether a channel is a height that the layer adds to those under it.
func (l Layer) Embosses(c materials.Channel) bool { return l.HeightMode == Emboss && c.IsHeight() }

// Give is Set for a source that the artist has just chosen. A height that is new to
// the layer embosses, and a first map in place of a flat one carves, unless a normal map goes with it.
func (l *Layer) Give(c materials.Channel, source Source) {
	if normal, isHeight := c.NormalOf(); isHeight && l.Adjust == nil {
		switch {
		case !l.Has(c):
			l.HeightMode = Emboss
		case l.HeightMode == ParallaxOnly && !l.Textured(c) && !source.IsFlat() && !l.Textured(normal):
			l.HeightMode = Carve
		}
	}
	l.Set(c, source)
}
