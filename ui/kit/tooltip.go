package kit

import (
	"image"
	"time"

	"gioui.org/op"
	"gioui.org/unit"
)

const (
	tipDelay         = 500 * time.Millisecond
	tipWidth unit.Dp = 260
)

// tooltip is the one tip that may show.
type tooltip struct {
	owner *sensor
	since time.Time
	// gesture is the last before the tip was due. A later one puts it away.
	gesture int
	text    string
	anchor  image.Rectangle
	// offered is the last control to ask in this frame, which is the topmost.
	offered *sensor
}

func (t *tooltip) offer(b Box, owner *sensor, text string) {
	t.offered, t.text, t.anchor = owner, text, b.Rect
}

func (t *tooltip) draw(window Box) {
	if t.offered != t.owner {
		t.owner, t.since, t.gesture = t.offered, window.Gtx.Now, window.gesture
	}
	t.offered = nil
	if t.owner == nil || t.gesture != window.gesture {
		return
	}
	if due := t.since.Add(tipDelay); window.Gtx.Now.Before(due) {
		window.Gtx.Execute(op.InvalidateCmd{At: due})
		return
	}
	lines := window.Wrap(Body, t.text, tipWidth)
	width := unit.Dp(0)
	for _, line := range lines {
		width = max(width, window.Measure(Body, line))
	}
	card := window.beside(t.anchor, width+2*Margin, Body.Leading()*unit.Dp(len(lines))+Margin)
	card.Card()
	card.Inset(Margin-1, Margin/2).Lines(Body, lines)
}

// beside places a box under an anchor, or over it where the window has no room.
// What fits neither way is cut to the larger room, so that a long menu scrolls and does not cover its own title.
func (b Box) beside(anchor image.Rectangle, width, height unit.Dp) Box {
	gap := b.Px(Gap)
	below, above := b.Rect.Max.Y-anchor.Max.Y-2*gap, anchor.Min.Y-b.Rect.Min.Y-2*gap
	// An anchor may be a whole panel, with no room either side.
	room := max(below, above, b.Rect.Dy()/2)
	size := image.Pt(b.Px(width), min(b.Px(height), room))
	corner := image.Pt(anchor.Min.X, anchor.Max.Y+gap)
	if size.Y > below && size.Y <= above {
		corner.Y = anchor.Min.Y - gap - size.Y
	}
	return b.At(image.Rectangle{corner, corner.Add(size)}).keptInside(b.Rect.Inset(gap))
}
