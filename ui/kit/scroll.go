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
	// A panel keeps its place while it is hidden, but each popup is new.
	s := either(b.popup == nil, State[scrollState], Memo[scrollState])(b, "scroll")
	b.Clip(func(b Box) {
		if !b.inert {
			room := pointer.ScrollRange{Min: -s.offset, Max: max(s.height-b.Rect.Dy()-s.offset, 0)}
			for e := range b.pointerEvents(pointer.Filter{Target: s, Kinds: pointer.Scroll, ScrollY: room}) {
				s.offset += int(e.Scroll.Y) * either(b.ShortNotches, b.Px(7), 1)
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
		s.bar(b, name == menuItems{})
		s.offset = clamp(s.offset, 0, max(s.height-b.Rect.Dy(), 0))
		if *s != was {
			b.Redraw()
		}
	})
}

// Reveal scrolls the box into view.
func (b Box) Reveal() { b.reveal = b.Rect }

// bar takes no focus in a menu, where the arrows move the highlight and the list follows.
func (s *scrollState) bar(b Box, isMenu bool) {
	view := b.Rect.Dy()
	if s.height <= view {
		return
	}
	length := max(view*view/s.height, b.Px(Row))
	thumb := b.Right(barWidth)
	thumb.Rect.Min.Y += (view - length) * s.offset / (s.height - view)
	thumb.Rect.Max.Y = thumb.Rect.Min.Y + length
	in := thumb.Sense(Sensor{Name: "scroll bar", Keys: Arrows, NoFocus: isMenu})
	s.offset += int(in.Drag.Y)*(s.height-view)/max(view-length, 1) - int(in.Steps().Y)*view/4
	thumb.FocusRing(in)
	thumb.Inset(3, 2).Round(either(in.Hovered || in.Held, InkFaint, Hover))
}
