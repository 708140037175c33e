package kit

import (
	"hash/maphash"
	"image"

	"gioui.org/io/event"
	"gioui.org/io/key"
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

	kept     map[id]any
	widgets  cache[id, any]
	overlays []op.CallOp
	tip      tooltip
	ink      ink
	still    still
	// clip is the part of the window that drawing now reaches.
	clip image.Rectangle

	gesture int
	held    bool
	// keyboard is set while the focus was last moved by a key, and so needs showing.
	keyboard bool
	// typing is the text field that has the keys, and reveal a control that just got the focus.
	typing, reveal image.Rectangle
	popups         int
}

// Frame draws the whole window.
func (u *UI) Frame(gtx layout.Context, draw func(Box)) {
	u.Gtx = gtx
	u.watchPointer()
	u.typing, u.reveal, u.popups, u.overlays = image.Rectangle{}, image.Rectangle{}, 0, u.overlays[:0]

	root := u.window()
	// Gio makes a clear of this, which is far cheaper than painting each panel.
	paint.Fill(gtx.Ops, Panel)
	defer clip.Rect(root.Rect).Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, u)
	u.clip = root.Rect
	u.still.begin()
	above := op.Record(gtx.Ops)
	draw(root)
	rest := above.Stop()
	u.still.draw(root)
	rest.Add(gtx.Ops)
	u.still.closed = true
	for _, overlay := range u.overlays {
		overlay.Add(gtx.Ops)
	}
	u.tip.draw(root)
	u.widgets.sweep()
	u.ink.sweep()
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
		if !u.typing.Empty() && !e.Position.Round().In(u.typing) {
			u.Gtx.Execute(key.FocusCmd{})
		}
	}
}

// Gesture numbers the user's presses and keystrokes. All of one drag has one number.
func (u *UI) Gesture() int { return u.gesture }

// Held reports whether a mouse button is down.
func (u *UI) Held() bool { return u.held }

// Typing reports whether a text field has the keys.
func (u *UI) Typing() bool { return !u.typing.Empty() }

// PopupOpen reports whether a menu or another popup has been drawn in this frame.
func (u *UI) PopupOpen() bool { return u.popups > 0 }

// Redraw asks for another frame, for what was drawn before a change was heard.
func (u *UI) Redraw() { u.Gtx.Execute(op.InvalidateCmd{}) }

type id uint64

var idSeed = maphash.MakeSeed()

func (parent id) child(name any) id {
	return id(maphash.Comparable(idSeed, [2]any{parent, name}))
}

// State returns a value that lasts as long as the window, one for each scope,
// name and type. What points into a document belongs in a Memo, which lets it go.
func State[T any](b Box, name any) *T {
	at := b.scope.child(name).child((*T)(nil))
	if b.kept == nil {
		b.kept = map[id]any{}
	}
	if b.kept[at] == nil {
		b.kept[at] = new(T)
	}
	return b.kept[at].(*T)
}

// Memo returns a widget's state, which lasts while it is asked for in every
// frame. Widgets with one name are told apart by their order.
func Memo[T any](b Box, name any) *T {
	at := b.scope.child(name).child((*T)(nil))
	for b.widgets.used(at) {
		at++
	}
	return b.widgets.get(at, func() any { return new(T) }).(*T)
}

// cache keeps what was asked for in this frame or the last.
type cache[K comparable, V any] struct{ now, before map[K]V }

func (c *cache[K, V]) used(key K) bool {
	_, ok := c.now[key]
	return ok
}

func (c *cache[K, V]) get(key K, build func() V) V {
	if v, ok := c.now[key]; ok {
		return v
	}
	v, ok := c.before[key]
	if !ok {
		v = build()
	}
	if c.now == nil {
		c.now = map[K]V{}
	}
	c.now[key] = v
	return v
}

func (c *cache[K, V]) sweep() {
	clear(c.before)
	c.now, c.before = c.before, c.now
}
