package photograph

import (
	"context"
	"image"
	"math"

	"gioui.org/op/paint"

	"patina/stack"
	"patina/textures"
	"patina/textures/photo"
	"patina/ui/kit"
)

// shown is what the preview shows.
type shown int

const (
	lit shown = iota
	colour
	height
	smoothness
)

var shownNames = []string{"Lit", "Colour", "Height", "Smoothness"}

// previewSide is small enough to follow a drag.
const previewSide = 256

type previewKey struct {
	photo    *photo.Photo
	settings photo.Settings
	shown    shown
}

// lastMaps spares making the maps again to show another of them.
type lastMaps struct {
	settings photo.Settings
	maps     *photo.Maps
}

// drawTiles shows the material two by two, so that every seam runs through the middle.
func (d *dialog) drawTiles(b kit.Box) {
	b.Top(kit.Row+2*kit.Gap).Inset(0, kit.Gap).Segments(shownNames, (*int)(&d.shown))
	b.Round(kit.Well)
	key := previewKey{d.photo, d.settings, d.shown}
	key.settings.Size = previewSide
	d.preview.Want(key)
	if picture := d.preview.Latest(); picture.Size() != (image.Point{}) {
		fitted(b.Inset(2*kit.Gap, 2*kit.Gap), picture.Size()).Image(picture)
	}
}

func drawPreview(ctx context.Context, last *lastMaps, key previewKey, _ stack.Progress) (paint.ImageOp, error) {
	if last.maps == nil || last.settings != key.settings {
		maps, err := key.photo.Make(ctx, key.settings)
		if err != nil {
			return paint.ImageOp{}, err
		}
		*last = lastMaps{key.settings, maps}
	}
	size := last.maps.Colour.Grid()
	img := image.NewRGBA(image.Rect(0, 0, 2*size.Width, 2*size.Height))
	textures.Parallel(size.Height, func(y int) {
		for x := range size.Width {
			pixel := key.shown.pixel(last.maps, x, y)
			for tile := range 4 {
				copy(img.Pix[img.PixOffset(x+tile%2*size.Width, y+tile/2*size.Height):], pixel[:])
			}
		}
	})
	return paint.NewImageOp(img), nil
}

func (s shown) pixel(maps *photo.Maps, x, y int) [4]uint8 {
	grey := func(v uint16) [4]uint8 { return [4]uint8{uint8(v >> 8), uint8(v >> 8), uint8(v >> 8), 255} }
	pixel := *maps.Colour.At(x, y)
	switch s {
	case colour:
		return pixel
	case height:
		return grey(maps.Height.Row(y)[x])
	case smoothness:
		return grey(^maps.Roughness.Row(y)[x])
	}
	// A low light from the top left shows the relief.
	n := textures.NormalAt(maps.Normal.At(x, y)[:]).Unit()
	diffuse := max(-0.55*n.X+0.55*n.Y+0.63*n.Z, 0)
	toHalfway := max(-0.3*n.X+0.3*n.Y+0.9*n.Z, 0)
	roughness := max(float32(maps.Roughness.Row(y)[x])/math.MaxUint16, 0.2)
	highlight := 0.04 * ggx(toHalfway, roughness*roughness) / 4
	for c, v := range pixel[:3] {
		pixel[c] = textures.SRGBByte(textures.LinearOfByte[v]*0.2 + 1.3*diffuse*(textures.LinearOfByte[v]+highlight))
	}
	return pixel
}

// ggx is π times that distribution of facets.
func ggx(cosine, alpha float32) float32 {
	d := cosine*cosine*(alpha*alpha-1) + 1
	return alpha * alpha / (d * d)
}
