package kit

import (
	"iter"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
)

// Presses yields the presses of these keys, or of any key if none is named,
// that no control has taken yet in this frame.
func (b Box) Presses(names ...key.Name) iter.Seq[key.Event] {
	var filters []event.Filter
	for _, name := range either(len(names) > 0, names, []key.Name{""}) {
		filters = append(filters, key.Filter{Name: name, Optional: anyModifier})
	}
	return b.presses(filters...)
}

// Chord reports whether a key was pressed with exactly these modifiers, and takes it.
func (b Box) Chord(name key.Name, modifiers key.Modifiers) bool {
	for range b.presses(key.Filter{Name: name, Required: modifiers}) {
		return true
	}
	return false
}

func (b Box) presses(filters ...event.Filter) iter.Seq[key.Event] {
	return func(yield func(key.Event) bool) {
		if b.inert {
			return
		}
		for e := range b.events(filters...) {
			if e, ok := e.(key.Event); ok && e.State == key.Press {
				b.gesture += either(b.held, 0, 1)
				b.Redraw()
				if !yield(e) {
					return
				}
			}
		}
	}
}

// Pressed reports whether one of these keys was pressed, and takes it.
func (b Box) Pressed(names ...key.Name) (pressed bool) {
	for range b.Presses(names...) {
		pressed = true
	}
	return pressed
}

func (u *UI) events(filters ...event.Filter) iter.Seq[event.Event] {
	return func(yield func(event.Event) bool) {
		for {
			if e, ok := u.Gtx.Event(filters...); !ok || !yield(e) {
				return
			}
		}
	}
}

func (u *UI) pointerEvents(filter pointer.Filter) iter.Seq[pointer.Event] {
	return func(yield func(pointer.Event) bool) {
		for e := range u.events(filter) {
			if e, ok := e.(pointer.Event); ok && !yield(e) {
				return
			}
		}
	}
}
