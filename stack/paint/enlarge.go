package paint

import (
	"patina/materials/layers"
	"patina/stack"
)

// Enlarged maps each canvas that has fewer texels than its sheet to the same paint with them all.
type Enlarged map[*layers.Canvas]*layers.Canvas

// Enlarge readies a sheet's paint for strokes at a resolution that has risen since it was painted.
func Enlarge(sheet *stack.Sheet) Enlarged {
	larger := Enlarged{}
	for source := range layers.Sources(sheet.Layers) {
		if c := source.Paint; c != nil && c.Width*c.Height < sheet.Width*sheet.Height && larger[c] == nil {
			larger[c] = c.Resized(sheet.Grid())
		}
	}
	return larger
}

// Apply swaps them in, in a sheet that the caller may edit.
func (e Enlarged) Apply(sheet *stack.Sheet) {
	layers.Rewrite(sheet.Layers, func(s *layers.Source) {
		if larger := e[s.Paint]; larger != nil {
			s.Paint = larger
		}
	})
}
