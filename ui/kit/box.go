package kit

import (
	"image"

	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/unit"
)

// Box is a rectangle of the window to put something in.
type Box struct {
	*UI
	// Rect is in window pixels.
	Rect image.Rectangle

	visible         image.Rectangle
	scope           id
	inert, disabled bool
	// popup is the one that the box is in, if any.
	popup *Popup
}

// Px converts a length to pixels.
func (u *UI) Px(length unit.Dp) int { return u.Gtx.Dp(length) }

// Dp converts pixels to a length.
func (u *UI) Dp(pixels int) unit.Dp { return u.Gtx.Metric.PxToDp(pixels) }

// Width is the box's width.
func (b Box) Width() unit.Dp { return b.Dp(b.Rect.Dx()) }

// Height is the box's height.
func (b Box) Height() unit.Dp { return b.Dp(b.Rect.Dy()) }

// At is a box with the same scope somewhere else.
func (b Box) At(r image.Rectangle) Box {
	b.Rect = r
	return b
}

// Scope gives the widgets within a name space of their own, as each row of a list needs.
func (b Box) Scope(name any) Box {
	b.scope = b.scope.child(name)
	return b
}

// Disabled greys out the widgets within and makes them ignore input, if off is true.
func (b Box) Disabled(off bool) Box {
	b.disabled = b.disabled || off
	return b.Inert(off)
}

// Inert makes the widgets within ignore input, if off is true.
func (b Box) Inert(off bool) Box {
	b.inert = b.inert || off
	return b
}

// Visible reports whether any of the box shows. Long lists skip costly rows that do not.
func (b Box) Visible() bool { return b.Rect.Overlaps(b.visible) }

// Top cuts a strip off the box and returns it.
func (b *Box) Top(height unit.Dp) Box {
	cut := *b
	b.Rect.Min.Y = min(b.Rect.Min.Y+b.Px(height), b.Rect.Max.Y)
	cut.Rect.Max.Y = b.Rect.Min.Y
	return cut
}

// Bottom cuts a strip off the box and returns it.
func (b *Box) Bottom(height unit.Dp) Box {
	cut := *b
	b.Rect.Max.Y = max(b.Rect.Max.Y-b.Px(height), b.Rect.Min.Y)
	cut.Rect.Min.Y = b.Rect.Max.Y
	return cut
}

// Left cuts a strip off the box and returns it.
func (b *Box) Left(width unit.Dp) Box {
	cut := *b
	b.Rect.Min.X = min(b.Rect.Min.X+b.Px(width), b.Rect.Max.X)
	cut.Rect.Max.X = b.Rect.Min.X
	return cut
}

// Right cuts a strip off the box and returns it.
func (b *Box) Right(width unit.Dp) Box {
	cut := *b
	b.Rect.Max.X = max(b.Rect.Max.X-b.Px(width), b.Rect.Min.X)
	cut.Rect.Min.X = b.Rect.Max.X
	return cut
}

// Inset shrinks the box by x on the left and right, and by y above and below.
func (b Box) Inset(x, y unit.Dp) Box {
	by := image.Pt(min(b.Px(x), b.Rect.Dx()/2), min(b.Px(y), b.Rect.Dy()/2))
	return b.At(image.Rectangle{b.Rect.Min.Add(by), b.Rect.Max.Sub(by)})
}

// Centered is a box of the given size about the same centre.
func (b Box) Centered(width, height unit.Dp) Box {
	size := image.Pt(b.Px(width), b.Px(height))
	corner := b.Rect.Min.Add(b.Rect.Size().Sub(size).Div(2))
	return b.At(image.Rectangle{corner, corner.Add(size)})
}

// Columns divides the box into equal columns, a gap apart.
func (b Box) Columns(count int, gap unit.Dp) []Box {
	columns := make([]Box, count)
	span := b.Rect.Dx() + b.Px(gap)
	for i := range columns {
		columns[i] = b
		columns[i].Rect.Min.X = b.Rect.Min.X + span*i/count
		columns[i].Rect.Max.X = b.Rect.Min.X + span*(i+1)/count - b.Px(gap)
	}
	return columns
}

// Clip keeps what draw does, and the events that it hears, within the box.
func (b Box) Clip(draw func(Box)) {
	defer clip.Rect(b.Rect).Push(b.Gtx.Ops).Pop()
	outer := b.clip
	b.visible, b.clip = b.visible.Intersect(b.Rect), outer.Intersect(b.Rect)
	draw(b)
	b.clip = outer
}

// Overlay draws above everything else. Its box is the whole window.
func (b Box) Overlay(draw func(window Box)) {
	slot := len(b.overlays)
	b.overlays = append(b.overlays, op.CallOp{})
	window := b.window()
	window.scope, window.inert, window.popup = b.scope, b.inert, b.popup
	recording := op.Record(b.Gtx.Ops)
	closed := b.batch.closed
	b.batch.closed = true
	draw(window)
	b.batch.closed = closed
	b.overlays[slot] = recording.Stop()
}

// keptInside moves the box the least way that puts it within another.
func (b Box) keptInside(outer image.Rectangle) Box {
	r := b.Rect
	r = r.Sub(image.Pt(max(r.Max.X-outer.Max.X, 0), max(r.Max.Y-outer.Max.Y, 0)))
	return b.At(r.Add(image.Pt(max(outer.Min.X-r.Min.X, 0), max(outer.Min.Y-r.Min.Y, 0))))
}
