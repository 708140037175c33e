package painting

import (
	"image"
	"math"

	"gioui.org/f32"

	"patina/materials"
	"patina/stack/paint"
	"patina/ui/kit"
	"patina/ui/shell"
)

// drawCursor shows what a press would leave, or where the stroke under way has got to.
func (p *painting) drawCursor(c shell.Canvas) {
	at, shown := c.Input.At, c.Input.Hovered || c.Input.Held
	if pen, hovering := p.Pen.Hover(); hovering {
		at = pen
		shown = pen.Round().In(c.Rect)
	}
	if !shown {
		return
	}
	tip := c.Point(p.tip)
	radius := inPixels(c, p.brush.Size) / 2
	switch {
	case p.path != nil:
		if p.brush.Steady > 0 {
			drawLine(c, tip, at)
		}
		drawRing(c, tip, radius)
		return
	case p.shiftHeld && viewAt(c, at) == p.tipView:
		drawLine(c, tip, at)
	}
	if p.brush.Stamp == nil {
		drawRing(c, at, radius)
	} else {
		p.drawStamp(c, at)
	}
}

// drawLine is light on dark, so that it reads on anything.
func drawLine(c shell.Canvas, points ...f32.Point) {
	c.Stroke(kit.Alpha(kit.Backdrop, 0xa0), 3, points...)
	c.Stroke(kit.Ink, 1, points...)
}

func drawRing(c shell.Canvas, centre f32.Point, radius float32) {
	const corners = 48
	ring := make([]f32.Point, corners+1)
	for i := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		ring[i] = centre.Add(f32.Pt(float32(cos), float32(sin)).Mul(radius))
	}
	drawLine(c, ring...)
}

// drawStamp shows the stamp where it would land, a little see-through.
func (p *painting) drawStamp(c shell.Canvas, at f32.Point) {
	const longest, opacity = 256, 0.7
	type key struct {
		stamp  *paint.Stamp
		colour materials.RGB
	}
	k := key{p.brush.Stamp, p.shownColour()}
	picture := c.Picture(k, func() image.Image {
		img := k.stamp.Picture(longest, k.colour)
		for i := 3; i < len(img.Pix); i += 4 {
			img.Pix[i] = uint8(opacity * float32(img.Pix[i]))
		}
		return img
	})
	size := picture.Size()
	half := f32.Pt(float32(size.X), float32(size.Y)).Mul(inPixels(c, p.brush.Size) / float32(2*max(size.X, size.Y)))
	c.At(image.Rectangle{at.Sub(half).Round(), at.Add(half).Round()}).TurnedImage(picture, p.brush.Angle)
}

// shownColour stands for the paint: the colour itself where one is painted, and otherwise white.
func (p *painting) shownColour() materials.RGB {
	for _, c := range p.channels() {
		if c.Info().Kind == materials.Color && !p.onMask() && p.View.Tool() == p.brushTool {
			return p.values[c]
		}
	}
	return materials.Grey(1)
}
