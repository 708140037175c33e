package kit

import (
	"image"
	"image/color"
	"math"

	"patina/textures"
)

// mark is a box with round corners, filled with a colour or with a picture of its own size.
type mark struct {
	// shown is the part of rect that is not clipped.
	rect, shown image.Rectangle
	radius      int
	color       color.NRGBA
	picture     *image.RGBA
}

func (m mark) solid() bool { return m.picture == nil && m.color.A == 0xff }

// flatten paints an area of the window as Gio would, blending in linear light.
func flatten(area image.Rectangle, marks []mark) *image.RGBA {
	canvas := image.NewRGBA(area)
	mark{rect: area, shown: area, color: Panel}.paint(canvas)
	for _, m := range marks {
		m.paint(canvas)
	}
	canvas.Rect = area.Sub(area.Min)
	return canvas
}

// alone paints a mark on a clear canvas.
func (m mark) alone() *image.RGBA {
	canvas := image.NewRGBA(m.rect)
	m.shown = m.rect
	m.paint(canvas)
	return canvas
}

func (m mark) paint(canvas *image.RGBA) {
	part := m.shown.Intersect(canvas.Rect)
	source := [4]uint8{m.color.R, m.color.G, m.color.B, m.color.A}
	// A picture's colours are multiplied by its alpha already.
	strength := either(m.picture == nil, float32(m.color.A)/0xff, 1)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row := canvas.Pix[canvas.PixOffset(part.Min.X, y):]
		rounded := y < m.rect.Min.Y+m.radius || y >= m.rect.Max.Y-m.radius
		for x := part.Min.X; x < part.Max.X; x, row = x+1, row[4:] {
			if m.picture != nil {
				source = [4]uint8(m.picture.Pix[m.picture.PixOffset(x-m.rect.Min.X, y-m.rect.Min.Y):])
			}
			cover := float32(1)
			if rounded {
				cover = m.coverage(x, y)
			}
			pixel := (*[4]uint8)(row)
			if cover == 1 && source[3] == 0xff {
				*pixel = source
			} else if source[3] > 0 {
				blend(pixel, source, cover*strength, 1-cover*float32(source[3])/0xff)
			}
		}
	}
}

func blend(pixel *[4]uint8, source [4]uint8, added, kept float32) {
	for i := range 3 {
		pixel[i] = textures.SRGBByte(textures.LinearOfByte[source[i]]*added + textures.LinearOfByte[pixel[i]]*kept)
	}
	pixel[3] = 0xff - uint8(float32(0xff-pixel[3])*kept+0.5)
}

// coverage is the share of a pixel that lies within the round corners.
func (m mark) coverage(x, y int) float32 {
	dx := max(m.rect.Min.X+m.radius-x, x+1+m.radius-m.rect.Max.X)
	dy := max(m.rect.Min.Y+m.radius-y, y+1+m.radius-m.rect.Max.Y)
	if dx <= 0 || dy <= 0 {
		return 1
	}
	return clamp(float32(float64(m.radius)+0.5-math.Hypot(float64(dx)-0.5, float64(dy)-0.5)), 0, 1)
}
