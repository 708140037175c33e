package kit

import (
	"gioui.org/io/pointer"
	"gioui.org/unit"
)

// Edge names a side of a box.
type Edge int

// The sides that a pane can lie along.
const (
	LeftEdge Edge = iota
	RightEdge
	BottomEdge
)

// Split cuts a pane off one edge of the box, with a divider that drags its size between two limits.
func (b *Box) Split(name string, edge Edge, size *unit.Dp, least, most unit.Dp) Box {
	cut := [...]func(unit.Dp) Box{b.Left, b.Right, b.Bottom}[edge]
	pane := cut(clamp(*size, least, most))
	divider := cut(Gap)
	in := divider.Sense(Sensor{Name: name, Keys: Arrows, Cursor: either(edge == BottomEdge, pointer.CursorRowResize, pointer.CursorColResize)})
	at, steps := in.At.Round(), in.Steps().Mul(16)
	if in.Drag.X != 0 || in.Drag.Y != 0 {
		*size = clamp(b.Dp([...]int{at.X - pane.Rect.Min.X, pane.Rect.Max.X - at.X, pane.Rect.Max.Y - at.Y}[edge])-Gap/2, least, most)
		b.Redraw()
	} else if len(in.Keys) > 0 {
		*size = clamp(*size+unit.Dp([...]float32{steps.X, -steps.X, steps.Y}[edge]), least, most)
	}
	divider.Fill(either(in.Held || in.Focused && b.keyboard, Accent, either(in.Hovered, Hover, Backdrop)))
	return pane
}
