package kit

import (
	"image"

	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/unit"
)

const barWidth unit.Dp = 10

type scrollState struct{ offset, height int }

// Scroll gives content a box with no bottom, to cut rows off with Top, and scrolls them.
func (b Box) Scroll(name any, content func(list *Box)) { b.scroll(name, barWidth-2, content) }

// scroll keeps the content a gutter away from the right edge while there is a bar.
func (b Box) scroll(name any, gutter unit.Dp, content func(list *Box)) {
	b = b.Scope(name)
	s := State[scrollState](b, "scroll")
	b.Clip(func(b Box) {
		if !b.inert {
			room := pointer.ScrollRange{Min: -s.offset, Max: max(s.height-b.Rect.Dy()-s.offset, 0)}
			for e := range b.pointerEvents(pointer.Filter{Target: s, Kinds: pointer.Scroll, ScrollY: room}) {
				s.offset += int(e.Scroll.Y)
			}
			event.Op(b.Gtx.Ops, s)
		}
		s.offset = clamp(s.offset, 0, max(s.height-b.Rect.Dy(), 0))
		top, revealed := b.Rect.Min.Y-s.offset, b.reveal
		list := b.At(image.Rect(b.Rect.Min.X, top, b.Rect.Max.X, 1<<24))
		list.Right(either(s.height > b.Rect.Dy(), gutter, 0))
		content(&list)

		was := *s
		s.height = list.Rect.Min.Y - top
		if b.reveal != revealed && b.reveal.Overlaps(image.Rect(b.Rect.Min.X, top, b.Rect.Max.X, list.Rect.Min.Y)) {
			s.offset += max(b.reveal.Max.Y-b.Rect.Max.Y, 0) - max(b.Rect.Min.Y-b.reveal.Min.Y, 0)
		}
		s.bar(b)
		if s.offset = clamp(s.offset, 0, max(s.height-b.Rect.Dy(), 0)); *s != was {
			b.Redraw()
		}
	})
}

// Reveal scrolls the box into view.
func (b Box) Reveal() { b.reveal = b.Rect }

func (s *scrollState) bar(b Box) {
	view := b.Rect.Dy()
	if s.height <= view {
		return
	}
	length := max(view*view/s.height, b.Px(Row))
	thumb := b.Right(barWidth)
	thumb.Rect.Min.Y += (view - length) * s.offset / (s.height - view)
	thumb.Rect.Max.Y = thumb.Rect.Min.Y + length
	in := thumb.Sense(Sensor{Name: "scroll bar", NoFocus: true})
	s.offset += int(in.Drag.Y) * (s.height - view) / max(view-length, 1)
	thumb.Inset(3, 2).Round(either(in.Hovered || in.Held, InkFaint, Hover))
}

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
