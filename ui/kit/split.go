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
	pane := b.cut(edge, clamp(*size, least, most))
	divider := b.cut(edge, Gap)
	cursor := either(edge == BottomEdge, pointer.CursorRowResize, pointer.CursorColResize)
	in := divider.Sense(Sensor{Name: name, Keys: Arrows, Cursor: cursor})

	var dragged int     // from the edge to the pointer, in pixels
	var stepped float32 // away from the edge
	at := in.At.Round()
	steps := in.Steps()
	switch edge {
	case LeftEdge:
		dragged, stepped = at.X-pane.Rect.Min.X, steps.X
	case RightEdge:
		dragged, stepped = pane.Rect.Max.X-at.X, -steps.X
	case BottomEdge:
		dragged, stepped = pane.Rect.Max.Y-at.Y, steps.Y
	}
	if in.Drag.X != 0 || in.Drag.Y != 0 {
		*size = clamp(b.Dp(dragged)-Gap/2, least, most)
		b.Redraw()
	} else if len(in.Keys) > 0 {
		*size = clamp(*size+unit.Dp(16*stepped), least, most)
	}

	switch {
	case in.Held || in.Focused && b.keyboard:
		divider.Fill(Accent)
	case in.Hovered:
		divider.Fill(Hover)
	default:
		divider.Fill(Backdrop)
	}
	return pane
}

func (b *Box) cut(edge Edge, size unit.Dp) Box {
	switch edge {
	case LeftEdge:
		return b.Left(size)
	case RightEdge:
		return b.Right(size)
	}
	return b.Bottom(size)
}
