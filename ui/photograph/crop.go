package photograph

import (
	"image"
	"slices"

	"gioui.org/f32"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op/paint"
	"gioui.org/unit"
	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
	"patina/textures/photo"
	"patina/ui/kit"
)

var cornerNames = [4]string{"Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner"}

func pictureOf(p *photo.Photo) paint.ImageOp {
	const longest = 1200
	level := p.Levels[slices.IndexFunc(p.Levels, func(l *textures.Bytes) bool { return max(l.Width, l.Height) <= longest })]
	return paint.NewImageOp(&image.NRGBA{Pix: level.Pix, Stride: 4 * level.Width, Rect: image.Rect(0, 0, level.Width, level.Height)})
}

// fitted is the largest box of some shape in the middle of another.
func fitted(b kit.Box, size image.Point) kit.Box {
	scale := min(b.Width()/unit.Dp(size.X), b.Height()/unit.Dp(size.Y))
	return b.Centered(unit.Dp(size.X)*scale, unit.Dp(size.Y)*scale)
}

// drawCrop shows the photograph under a grid, whose corners drag to the corners of some rectangle in it.
func (d *dialog) drawCrop(b kit.Box) {
	b.Top(kit.Row+2*kit.Gap).Text(kit.Dim, "Drag the corners until the grid lies flat on the surface.")
	b.Round(kit.Well)
	b = fitted(b.Inset(2*kit.Gap, 2*kit.Gap), d.picture.Size())
	b.Image(d.picture)
	size := layout.FPt(b.Rect.Size())
	point := func(share mgl32.Vec2) f32.Point {
		return f32.Pt(share[0]*size.X, share[1]*size.Y).Add(layout.FPt(b.Rect.Min))
	}
	share := func(pixels f32.Point) mgl32.Vec2 { return mgl32.Vec2{pixels.X / size.X, pixels.Y / size.Y} }

	whole := b.Sense(kit.Sensor{Name: "Crop", Keys: kit.Arrows, Cursor: pointer.CursorAllScroll})
	d.slide(share(whole.Drag.Add(arrowSteps(whole))))
	b.FocusRing(whole)

	const cells = 4
	perspective := d.settings.Corners.Perspective()
	for i := range cells + 1 {
		at := float32(i) / cells
		colour := kit.Alpha(kit.Ink, 0x90)
		width := unit.Dp(1)
		if i%cells == 0 {
			colour, width = kit.AccentLit, 2
		}
		b.Stroke(colour, width, point(photo.Project(perspective, at, 0)), point(photo.Project(perspective, at, 1)))
		b.Stroke(colour, width, point(photo.Project(perspective, 0, at)), point(photo.Project(perspective, 1, at)))
	}
	for i, corner := range d.settings.Corners {
		handle := b.Around(point(corner), 24)
		in := handle.Sense(kit.Sensor{Name: cornerNames[i], Keys: kit.Arrows, Cursor: pointer.CursorCrosshair})
		if in.Drag != (f32.Point{}) {
			corner = share(in.At.Sub(layout.FPt(b.Rect.Min)))
		}
		d.moveCorner(i, corner.Add(share(arrowSteps(in))))
		handle.Centered(14, 14).RoundBy(7, kit.Backdrop)
		handle.Centered(10, 10).RoundBy(5, kit.AccentLit)
		handle.FocusRing(in)
	}
}

func arrowSteps(in kit.Input) f32.Point { return f32.Pt(2*in.Steps().X, -2*in.Steps().Y) }

// moveCorner leaves a corner be if the crop would fold over.
func (d *dialog) moveCorner(i int, to mgl32.Vec2) {
	moved := d.settings.Corners
	moved[i] = mgl32.Vec2{textures.Saturate(to[0]), textures.Saturate(to[1])}
	if moved != d.settings.Corners && moved.Check() == nil {
		d.settings.Corners = moved
		d.UI.Redraw()
	}
}

// slide moves the whole crop, as far as the photograph allows.
func (d *dialog) slide(by mgl32.Vec2) {
	corners := &d.settings.Corners
	for _, corner := range corners {
		by = mgl32.Vec2{mgl32.Clamp(by[0], -corner[0], 1-corner[0]), mgl32.Clamp(by[1], -corner[1], 1-corner[1])}
	}
	for i, corner := range corners {
		corners[i] = mgl32.Vec2{textures.Saturate(corner[0] + by[0]), textures.Saturate(corner[1] + by[1])}
	}
}
