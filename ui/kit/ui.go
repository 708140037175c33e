package kit

import (
	"image"

	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
)

// UI is what the widgets of one window remember between frames. The zero value is ready.
type UI struct {
	// Gtx is the current frame. Coordinates are the window's everywhere.
	Gtx layout.Context
	// ShortNotches is set where a notch of the wheel comes as 10 pixels, and not as about 100.
	ShortNotches bool

	kept     map[id]any
	widgets  cache[id, any]
	overlays []op.CallOp
	tip      tooltip
	rasters  rasterCache
	batch    batch
	// clip is the part of the window that drawing now reaches.
	clip image.Rectangle

	gesture int
	held    bool
	// keyboard is set while the focus was last moved by a key, and so needs showing.
	keyboard bool
	// reveal is a control that has just got the focus.
	reveal      image.Rectangle
	now, before focusState
	// flushing is set by FlushTyping.
	flushing bool
}

// Frame draws the whole window.
func (u *UI) Frame(gtx layout.Context, draw func(Box)) {
	u.Gtx = gtx
	u.now = focusState{}
	u.reveal = image.Rectangle{}
	u.overlays = u.overlays[:0]
	u.watchPointer()

	root := u.window()
	// Gio makes a clear of this, which is far cheaper than painting each panel.
	paint.Fill(gtx.Ops, Panel)
	defer clip.Rect(root.Rect).Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, u)
	u.clip = root.Rect
	u.batch.begin()
	above := op.Record(gtx.Ops)
	draw(root)
	rest := above.Stop()
	u.batch.draw(root)
	rest.Add(gtx.Ops)
	u.batch.closed = true
	for _, overlay := range u.overlays {
		overlay.Add(gtx.Ops)
	}
	u.tip.draw(root)
	u.keepIdleFocus()
	u.before = u.now
	u.widgets.sweep()
	u.rasters.sweep()
}

func (u *UI) window() Box {
	all := image.Rectangle{Max: u.Gtx.Constraints.Max}
	return Box{UI: u, Rect: all, visible: all}
}

// watchPointer hears every press, since the root area holds all others.
func (u *UI) watchPointer() {
	for e := range u.pointerEvents(pointer.Filter{Target: u, Kinds: pointer.Press | pointer.Release}) {
		u.held = e.Buttons != 0
		if e.Kind != pointer.Press {
			continue
		}
		u.gesture++
		u.keyboard = false
		if u.before.typing && !e.Position.Round().In(u.before.focus.Rect) {
			u.setFocus(u)
		}
	}
}

// Gesture numbers the user's presses and keystrokes. All of one drag has one number.
func (u *UI) Gesture() int { return u.gesture }

// Held reports whether a mouse button is down.
func (u *UI) Held() bool { return u.held }

// Redraw asks for another frame, for what was drawn before a change was heard.
func (u *UI) Redraw() { u.Gtx.Execute(op.InvalidateCmd{}) }

func clamp[T ~int | ~float32](v, low, high T) T { return max(low, min(v, high)) }

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
