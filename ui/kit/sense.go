package kit

import (
	"time"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/clip"
)

// Sensor describes what a control listens to.
type Sensor struct {
	// Name keeps its state, and is what tests and screen readers find it by.
	Name string
	Tip  string
	// Keys are heard while it has the focus. With any, a press takes the focus.
	Keys   []key.Name
	Cursor pointer.Cursor
	// NoFocus leaves it out of the Tab order, so the keyboard needs another way to do what it does.
	NoFocus bool
	// Passive marks what only catches the pointer, and is no control.
	Passive bool
	// Wheel and Moves ask for those pointer events too.
	Wheel, Moves bool
}

// Input is what happened to a control since the last frame.
type Input struct {
	Hovered, Focused bool
	// Held lasts from a press of the main button to its release.
	Held, Pressed, Released bool
	// Clicked is a release over the control, or Enter or Space.
	Clicked bool
	// Double is the second press of a double-click, and Context a press of the other button or Shift+F10.
	Double, Context bool
	// At is the pointer in window pixels, and Drag how far it moved while held.
	At, Drag  f32.Point
	Modifiers key.Modifiers
	Keys      []key.Event
	// Pointer has every event, for controls that need more than the above.
	Pointer []pointer.Event

	state *sensor
}

type sensor struct {
	hovered, held bool
	// waiting is set from losing the focus to a popup or a dialog until that closes.
	focused, waiting bool
	at, pressedAt    f32.Point
	pressedWhen      time.Duration
}

const (
	doubleClick = 350 * time.Millisecond
	anyModifier = key.ModShift | key.ModCtrl | key.ModAlt | key.ModCommand
)

// Arrows are the keys that step a value.
var Arrows = []key.Name{key.NameLeftArrow, key.NameRightArrow, key.NameUpArrow, key.NameDownArrow}

// Sense makes the box a control. Controls sensed later lie on top.
func (b Box) Sense(want Sensor) Input {
	s := Memo[sensor](b, want.Name)
	in := Input{state: s}
	if b.inert || b.covered() {
		s.waiting = (s.focused || s.waiting) && !b.disabled
		s.focused = false
	}
	if b.inert {
		*s = sensor{waiting: s.waiting}
		return in
	}
	b.readPointer(want, &in)
	if !want.NoFocus && !want.Passive && !b.covered() {
		b.readKeys(want, &in)
		b.followFocus(want.Name, s)
	}
	in.Hovered, in.Held, in.At, in.Focused = s.hovered, s.held, s.at, s.focused
	if in.Clicked || in.Pressed || in.Released || in.Context || len(in.Keys) > 0 {
		b.Redraw()
	}
	if want.Tip != "" && (s.hovered && !b.held || in.Focused && b.keyboard) {
		b.tip.offer(b, s, want.Tip)
	}

	defer clip.Rect(b.Rect).Push(b.Gtx.Ops).Pop()
	event.Op(b.Gtx.Ops, s)
	semantic.LabelOp(want.Name).Add(b.Gtx.Ops)
	semantic.EnabledOp(!want.Passive).Add(b.Gtx.Ops)
	want.Cursor.Add(b.Gtx.Ops)
	return in
}

func (b Box) readPointer(want Sensor, in *Input) {
	s := in.state
	filter := pointer.Filter{
		Target: s,
		Kinds:  pointer.Press | pointer.Release | pointer.Drag | pointer.Enter | pointer.Leave | pointer.Cancel,
	}
	if want.Wheel {
		filter.Kinds |= pointer.Scroll
		filter.ScrollY = pointer.ScrollRange{Min: -1 << 20, Max: 1 << 20}
	}
	if want.Moves {
		filter.Kinds |= pointer.Move
	}
	for e := range b.pointerEvents(filter) {
		in.Pointer = append(in.Pointer, e)
		in.Modifiers = e.Modifiers
		switch e.Kind {
		case pointer.Cancel:
			s.hovered, s.held = false, false
			continue
		case pointer.Enter, pointer.Leave:
			s.hovered = e.Kind == pointer.Enter
			if s.held {
				continue
			}
		case pointer.Press:
			s.press(e, in)
			if len(want.Keys) > 0 {
				b.setFocus(s)
			}
		case pointer.Drag:
			if s.held {
				in.Drag = in.Drag.Add(e.Position.Sub(s.at))
			}
		case pointer.Release:
			if s.held && !e.Buttons.Contain(pointer.ButtonPrimary) {
				s.held = false
				in.Released = true
				in.Clicked = e.Position.Round().In(b.Rect)
			}
		}
		s.at = e.Position
	}
}

func (s *sensor) press(e pointer.Event, in *Input) {
	in.Context = in.Context || e.Buttons == pointer.ButtonSecondary
	if e.Buttons != pointer.ButtonPrimary {
		return
	}
	moved := e.Position.Sub(s.pressedAt)
	in.Double = s.pressedWhen != 0 && e.Time-s.pressedWhen < doubleClick && moved.X*moved.X+moved.Y*moved.Y < 25
	in.Pressed = true
	s.held = true
	s.pressedAt = e.Position
	s.pressedWhen = either(in.Double, 0, e.Time) // a third press starts afresh
}

func (b Box) readKeys(want Sensor, in *Input) {
	s := in.state
	filters := []event.Filter{key.FocusFilter{Target: s}}
	if b.Gtx.Focused(s) {
		for _, name := range want.Keys {
			filters = append(filters, key.Filter{Focus: s, Name: name, Optional: key.ModShift})
		}
		filters = append(filters, key.Filter{Focus: s, Name: key.NameReturn}, key.Filter{Focus: s, Name: key.NameEnter},
			key.Filter{Focus: s, Name: key.NameF10, Required: key.ModShift})
		if b.keyboard {
			filters = append(filters, key.Filter{Focus: s, Name: key.NameSpace})
		}
	}
	for e := range b.events(filters...) {
		switch e := e.(type) {
		case key.FocusEvent:
			if e.Focus && !b.held && !s.hovered {
				b.keyboard = true
				b.reveal = b.Rect
				b.Redraw()
			}
		case key.Event:
			if e.State != key.Press {
				continue
			}
			b.gesture++
			switch e.Name {
			case key.NameReturn, key.NameEnter, key.NameSpace:
				in.Clicked = true
			case key.NameF10:
				in.Context = true
				s.at = layout.FPt(b.Rect.Min.Add(b.Rect.Max).Div(2))
			default:
				in.Keys = append(in.Keys, e)
			}
		}
	}
}

// Steps sums the arrow keys: right and up count 1, or a tenth with Shift.
func (in Input) Steps() (steps f32.Point) {
	for _, e := range in.Keys {
		size := either[float32](e.Modifiers.Contain(key.ModShift), 0.1, 1)
		switch e.Name {
		case key.NameLeftArrow:
			steps.X -= size
		case key.NameRightArrow:
			steps.X += size
		case key.NameUpArrow:
			steps.Y += size
		case key.NameDownArrow:
			steps.Y -= size
		}
	}
	return steps
}

// Share is where the pointer is within a box, from 0 to 1 along each side.
func (in Input) Share(b Box) f32.Point {
	at := in.At.Sub(layout.FPt(b.Rect.Min))
	return f32.Pt(clamp(at.X/float32(max(b.Rect.Dx(), 1)), 0, 1), clamp(at.Y/float32(max(b.Rect.Dy(), 1)), 0, 1))
}

// Shield keeps the pointer from what lies under the box.
func (b Box) Shield(name string) { b.Sense(Sensor{Name: name, Passive: true}) }

// Tip explains the box while the pointer rests on it.
func (b Box) Tip(tip string) {
	if tip != "" {
		b.Sense(Sensor{Name: tip, Tip: tip, Passive: true})
	}
}
