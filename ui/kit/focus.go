package kit

import (
	"image"

	"gioui.org/io/event"
	"gioui.org/io/key"
)

// Focus is the control that has the keys.
type Focus struct {
	Name string
	Rect image.Rectangle
}

// focusState is what a frame learns about the keys.
type focusState struct {
	focus Focus
	// typing is set if that control is a text field.
	typing bool
	// moved is set once a control has asked for the keys, and entering while the next one should.
	moved, entering bool
	// popup is the topmost that is open.
	popup *Popup
}

// Focus is the control that had the keys in the last frame. It is zero if none had.
func (u *UI) Focus() Focus { return u.before.focus }

// Typing reports whether a text field has had the keys in this frame.
func (u *UI) Typing() bool { return u.now.typing }

// PopupOpen reports whether a menu or another popup has been drawn in this frame.
func (u *UI) PopupOpen() bool { return u.now.popup != nil }

// Enter gives the keys to the next control that is drawn.
func (u *UI) Enter() { u.now.entering, u.keyboard = true, true }

func (u *UI) setFocus(to event.Tag) {
	u.now.moved = true
	u.Gtx.Execute(key.FocusCmd{Tag: to})
}

// keepIdleFocus gives the window itself the keys that no control has. Gio drops
// text that comes with no focus, before a field that is just opening can take it.
func (u *UI) keepIdleFocus() {
	for range u.events(key.FocusFilter{Target: u}) {
	}
	if u.now.focus == (Focus{}) && !u.now.moved && !u.Gtx.Focused(u) {
		u.setFocus(u)
	}
	if u.now.popup != u.before.popup {
		u.Redraw()
	}
}

// covered reports whether the box lies under a popup, which keeps Tab to itself.
func (b Box) covered() bool {
	top := b.before.popup
	return top != nil && top.Open && top != b.popup
}

// followFocus notes whether a control has the keys, and gives them back to one that a popup or a dialog took them from.
func (b Box) followFocus(name string, s *sensor) {
	taking := b.now.entering || s.waiting && b.keyboard && !b.now.moved
	if taking {
		b.setFocus(s)
		b.Redraw()
	}
	b.now.entering = false
	s.waiting = false
	s.focused = taking || b.Gtx.Focused(s)
	if s.focused {
		b.now.focus = Focus{name, b.Rect}
	}
}

// FocusRing marks the control that the keyboard has reached.
func (b Box) FocusRing(in Input) {
	if in.Focused && b.keyboard {
		b.Outline(AccentLit)
	}
}
