package kit

import (
	"image"
	"image/color"
	"math"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/unit"
)

// Fill paints the box.
func (b Box) Fill(c color.NRGBA) {
	if b.Visible() && !b.batch.take(b.mark(0, c, nil)) {
		paint.FillShape(b.Gtx.Ops, c, clip.Rect(b.Rect).Op())
	}
}

// Round paints the box with the theme's round corners.
func (b Box) Round(c color.NRGBA) { b.RoundBy(Radius, c) }

// RoundBy paints the box with corners of a radius, or as round as they fit.
func (b Box) RoundBy(radius unit.Dp, c color.NRGBA) {
	if !b.Visible() || b.batch.take(b.mark(radius, c, nil)) {
		return
	}
	// Under software OpenGL a fill is cheaper than a picture, and that than an outline.
	corner := b.rounded(radius).NE
	shape := mark{rect: image.Rect(0, 0, 2*corner, b.Rect.Dy()), radius: corner, color: c}
	ends := b.Picture(shape, func() image.Image { return shape.alone() })
	b.Left(b.Dp(corner)).Clip(func(end Box) { end.At(shape.rect.Add(end.Rect.Min)).stretch(ends) })
	b.Right(b.Dp(corner)).Clip(func(end Box) { end.At(shape.rect.Add(end.Rect.Max.Sub(shape.rect.Max))).stretch(ends) })
	b.Fill(c)
}

func (b Box) rounded(radius unit.Dp) clip.RRect {
	return clip.UniformRRect(b.Rect, min(b.Px(radius), b.Rect.Dx()/2, b.Rect.Dy()/2))
}

func (b Box) mark(radius unit.Dp, c color.NRGBA, picture *image.RGBA) mark {
	return mark{b.Rect, b.Rect.Intersect(b.clip), b.rounded(radius).NE, c, picture}
}

// Outline draws a line just inside the box's round edge.
func (b Box) Outline(c color.NRGBA) {
	b.batch.leave(b.Rect)
	width := float32(b.Px(1))
	inner := b.At(image.Rectangle{b.Rect.Min, b.Rect.Max.Sub(image.Pt(b.Px(1), b.Px(1)))})
	defer op.Affine(f32.AffineId().Offset(f32.Pt(width/2, width/2))).Push(b.Gtx.Ops).Pop()
	paint.FillShape(b.Gtx.Ops, c, clip.Stroke{Path: inner.rounded(Radius).Path(b.Gtx.Ops), Width: width}.Op())
}

// Card paints the ground of something that floats: a menu, a dialog or a toast.
func (b Box) Card() {
	b.At(b.Rect.Inset(-b.Px(3)).Add(image.Pt(0, b.Px(2)))).RoundBy(Radius+4, color.NRGBA{A: 0x70})
	b.RoundBy(Radius+1, Hover)
	b.Inset(1, 1).Round(Header)
}

// Stroke joins points, in window pixels, with a line.
func (b Box) Stroke(c color.NRGBA, width unit.Dp, points ...f32.Point) {
	paint.FillShape(b.Gtx.Ops, c, clip.Stroke{Path: b.path(points, width, false), Width: float32(width) * b.Gtx.Metric.PxPerDp}.Op())
}

// Polygon fills the shape with these corners, in window pixels.
func (b Box) Polygon(c color.NRGBA, points ...f32.Point) {
	paint.FillShape(b.Gtx.Ops, c, clip.Outline{Path: b.path(points, 0, true)}.Op())
}

func (b Box) path(points []f32.Point, width unit.Dp, closed bool) clip.PathSpec {
	var path clip.Path
	path.Begin(b.Gtx.Ops)
	var bounds image.Rectangle
	for i, p := range points {
		bounds = bounds.Union(b.Around(p, width+2).Rect)
		if i == 0 {
			path.MoveTo(p)
		} else {
			path.LineTo(p)
		}
	}
	b.batch.leave(bounds)
	if closed {
		path.Close()
	}
	return path.End()
}

// Around is a square box centred on a point of the window.
func (b Box) Around(centre f32.Point, side unit.Dp) Box {
	return b.At(image.Rectangle{centre.Round(), centre.Round()}).Centered(side, side)
}

// Image stretches a picture over the box. Keep the op while the picture is
// the same, since each new one is uploaded.
func (b Box) Image(picture paint.ImageOp) {
	if b.Visible() && !b.takePicture(0, picture) {
		b.stretch(picture)
	}
}

// TurnedImage is Image, turned anticlockwise about the middle of the box.
func (b Box) TurnedImage(picture paint.ImageOp, degrees float32) {
	middle := layout.FPt(b.Rect.Min.Add(b.Rect.Max)).Div(2)
	b.batch.leave(b.Rect.Inset(-max(b.Rect.Dx(), b.Rect.Dy()) / 2).Intersect(b.clip))
	defer op.Affine(f32.AffineId().Rotate(middle, -degrees*math.Pi/180)).Push(b.Gtx.Ops).Pop()
	b.stretch(picture)
}

// takePicture puts a picture in the batch, if it came from Picture and needs no stretching.
func (b Box) takePicture(radius unit.Dp, picture paint.ImageOp) bool {
	if pixels := b.rasters.pixels[picture]; pixels != nil && pixels.Rect.Size() == b.Rect.Size() {
		return b.batch.take(b.mark(radius, color.NRGBA{}, pixels))
	}
	b.batch.leave(b.Rect.Intersect(b.clip))
	return false
}

func (b Box) stretch(picture paint.ImageOp) {
	size := layout.FPt(picture.Size())
	ops := b.Gtx.Ops
	if size.X == 0 || size.Y == 0 {
		return
	}
	if picture.Size() == b.Rect.Size() {
		picture.Filter = paint.FilterNearest // which spares Gio making mips
	}
	defer clip.Rect(b.Rect).Push(ops).Pop()
	scale := f32.Pt(float32(b.Rect.Dx())/size.X, float32(b.Rect.Dy())/size.Y)
	defer op.Affine(f32.AffineId().Scale(f32.Point{}, scale).Offset(layout.FPt(b.Rect.Min))).Push(ops).Pop()
	picture.Add(ops)
	paint.PaintOp{}.Add(ops)
}

// RoundImage is Image with round corners.
func (b Box) RoundImage(picture paint.ImageOp) {
	if b.Visible() && !b.takePicture(Radius, picture) {
		defer b.rounded(Radius).Push(b.Gtx.Ops).Pop()
		b.stretch(picture)
	}
}

// Picture returns the op of an image that is built once for each key, and kept while it is drawn.
func (u *UI) Picture(key any, build func() image.Image) paint.ImageOp {
	return u.rasters.picture(key, build)
}

// Progress draws a bar that is done full, from 0 to 1.
func (b Box) Progress(done float32) {
	track := b.Centered(b.Width(), 4)
	track.Round(Control)
	track.Left(track.Width() * unit.Dp(done)).Round(Accent)
}

// faded is the colour to draw with, given that the box may be disabled.
func (b Box) faded(c color.NRGBA) color.NRGBA {
	if b.disabled {
		return color.NRGBA{c.R/3 + 0x1c, c.G/3 + 0x1c, c.B/3 + 0x1c, c.A}
	}
	return c
}
