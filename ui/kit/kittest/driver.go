// Package kittest drives widgets with no window, as a user would: by the names of controls.
package kittest

import (
	"image"
	"slices"
	"testing"
	"time"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/input"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/unit"

	"patina/ui/kit"
)

// Driver holds a pretend window.
type Driver struct {
	UI     kit.UI
	Router input.Router
	Ops    op.Ops
	// Modifiers are held during pointer events.
	Modifiers key.Modifiers

	t     testing.TB
	size  image.Point
	draw  func(kit.Box)
	clock time.Duration
}

// New draws a window of a size.
func New(t testing.TB, width, height int, draw func(kit.Box)) *Driver {
	d := &Driver{t: t, size: image.Pt(width, height), draw: draw}
	d.Wait(time.Second)
	return d
}

// Wait moves the clock on, and draws as a window would: once, and again while a frame asks for the next.
func (d *Driver) Wait(span time.Duration) {
	const mostFrames = 8
	d.clock += span
	for range mostFrames {
		if !d.Frame() {
			return
		}
	}
}

// Frame draws once, and reports whether another frame is wanted at once.
func (d *Driver) Frame() (again bool) {
	now := time.Unix(0, 0).Add(d.clock)
	d.Ops.Reset()
	d.UI.Frame(layout.Context{
		Ops: &d.Ops, Source: d.Router.Source(), Now: now,
		Metric: unit.Metric{PxPerDp: 1, PxPerSp: 1}, Constraints: layout.Exact(d.size),
	}, d.draw)
	d.Router.Frame(&d.Ops)
	due, wanted := d.Router.WakeupTime()
	return wanted && !due.After(now)
}

// Send delivers events.
func (d *Driver) Send(events ...event.Event) {
	d.Router.Queue(events...)
	d.Wait(10 * time.Millisecond)
}

// Lookup finds the topmost control of a name.
func (d *Driver) Lookup(name string) (image.Rectangle, bool) {
	for _, node := range slices.Backward(d.Router.AppendSemantics(nil)) {
		if node.Desc.Label == name {
			return node.Desc.Bounds, true
		}
	}
	return image.Rectangle{}, false
}

// Point is a place within a control, from 0 to 1 along each side.
func (d *Driver) Point(name string, x, y float32) f32.Point {
	d.t.Helper()
	r, ok := d.Lookup(name)
	if !ok {
		d.t.Fatalf("there is no control called %q", name)
	}
	return layout.FPt(r.Min).Add(f32.Pt(x*float32(r.Dx()), y*float32(r.Dy())))
}

// Mouse sends one pointer event. A drag is a Move with buttons.
func (d *Driver) Mouse(kind pointer.Kind, buttons pointer.Buttons, at f32.Point) {
	d.Send(pointer.Event{Kind: kind, Source: pointer.Mouse, Buttons: buttons, Position: at, Time: d.clock, Modifiers: d.Modifiers})
}

// Drag presses the main button at the first point and lets go at the last.
func (d *Driver) Drag(points ...f32.Point) {
	d.Mouse(pointer.Move, 0, points[0])
	d.Mouse(pointer.Press, pointer.ButtonPrimary, points[0])
	for _, p := range points[1:] {
		d.Mouse(pointer.Move, pointer.ButtonPrimary, p)
	}
	d.Mouse(pointer.Release, 0, points[len(points)-1])
}

// Click clicks the middle of a control, too long after the last click to double it.
func (d *Driver) Click(name string) {
	d.t.Helper()
	d.Wait(time.Second)
	d.Drag(d.Point(name, 0.5, 0.5))
}

// Key presses and releases a key.
func (d *Driver) Key(name key.Name, modifiers key.Modifiers) {
	d.Send(key.Event{Name: name, Modifiers: modifiers, State: key.Press}, key.Event{Name: name, Modifiers: modifiers, State: key.Release})
}

// Tab moves the focus on, as a window does for that key.
func (d *Driver) Tab() {
	d.Router.MoveFocus(key.FocusForward)
	d.Send()
}

// Type replaces the selection of the focused field.
func (d *Driver) Type(text string) {
	d.Send(key.EditEvent{Range: d.Router.EditorState().Selection.Range, Text: text})
}

// Enter clicks a field, types into it and presses Enter.
func (d *Driver) Enter(name, text string) {
	d.t.Helper()
	d.Click(name)
	d.Type(text)
	d.Key(key.NameReturn, 0)
}
