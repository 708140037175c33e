package viewport

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/stack"
	"patina/textures"
)

// SheetView is the 2D view of one texture. Its zero placement fits the texture to the pane.
type SheetView struct {
	Texture materials.Texture
	// Index picks the material or the object that the texture belongs to.
	Index int
	// First and Count pick components, as a channel's First and Stored do. One
	// alone is shown as a grey, and a Count of 0 means red, green and blue.
	First, Count int
	Mip          int
	// UVs draws the edges of the parts that use the texture.
	UVs bool
	// Pan is the UV at the pane's centre, less one half, and Zoom counts doublings.
	Pan  mgl32.Vec2
	Zoom float32
}

// sheetSubject is the chosen texture, unless an overlay takes its place.
func (s Scene) sheetSubject() subject {
	if s.View.IsOverlay() {
		return s.View.subject()
	}
	return subject{s.Sheet.Texture, s.Sheet.First, cmp.Or(s.Sheet.Count, 3), s.Sheet.Texture.IsSRGB()}
}

// SheetSet says whether the 2D view is of a material or an object.
func (s Scene) SheetSet() materials.UVSet { return s.sheetSubject().placedAs.UVSet() }

func (s Scene) sheetID() stack.SheetID { return stack.SheetID{Set: s.SheetSet(), Index: s.Sheet.Index} }

// SheetTexture is the texture that the 2D view shows, or nil if there is no such sheet.
func (s Scene) SheetTexture() *textures.Tiled {
	sheet := s.sheetID()
	switch {
	case sheet.Index < 0 || !s.Composite.Document.Has(sheet):
		return nil
	case s.View.IsOverlay():
		return s.Overlay.Of(sheet)
	}
	return s.textures().Of(sheet)[s.Sheet.Texture]
}

// SheetUV returns the texture coordinate under a pixel of the whole picture.
func (s Scene) SheetUV(pixel mgl32.Vec2) mgl32.Vec2 {
	corner, size := s.sheetPlacement()
	return mgl32.Vec2{(pixel.X() - corner.X()) / size.X(), (pixel.Y() - corner.Y()) / size.Y()}
}

// SheetPixel inverts SheetUV.
func (s Scene) SheetPixel(uv mgl32.Vec2) mgl32.Vec2 {
	corner, size := s.sheetPlacement()
	return corner.Add(mgl32.Vec2{uv.X() * size.X(), uv.Y() * size.Y()})
}

// PanSheet returns the 2D view after a drag.
func (s Scene) PanSheet(pixels mgl32.Vec2) SheetView {
	s.Sheet.Pan = s.Sheet.Pan.Sub(s.SheetUV(pixels).Sub(s.SheetUV(mgl32.Vec2{})))
	return s.Sheet
}

// ZoomSheet returns the 2D view enlarged by a factor about a pixel.
func (s Scene) ZoomSheet(factor float32, pixel mgl32.Vec2) SheetView {
	held := s.SheetUV(pixel)
	s.Sheet.Zoom = mgl32.Clamp(s.Sheet.Zoom+float32(math.Log2(float64(factor))), -3, 11)
	s.Sheet.Pan = s.Sheet.Pan.Add(held.Sub(s.SheetUV(pixel)))
	return s.Sheet
}

// sheetPlacement returns the texture's top left corner and its size, in pixels of the whole picture.
func (s Scene) sheetPlacement() (corner, size mgl32.Vec2) {
	const fill = 0.92
	_, pane := s.Panes()
	size = mgl32.Vec2{1, 1}
	if texture := s.SheetTexture(); texture != nil {
		size = vec2(image.Pt(texture.Width, texture.Height))
	}
	fit := min(float32(max(pane.Dx(), 1))/size.X(), float32(max(pane.Dy(), 1))/size.Y())
	size = size.Mul(fill * fit * exp2(s.Sheet.Zoom))
	centre := vec2(pane.Min.Add(pane.Max)).Mul(0.5)
	return centre.Sub(mgl32.Vec2{(0.5 + s.Sheet.Pan.X()) * size.X(), (0.5 + s.Sheet.Pan.Y()) * size.Y()}), size
}

func vec2(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }

func exp2(v float32) float32 { return float32(math.Exp2(float64(v))) }
