// Package thumbnail draws small pictures of textures.
package thumbnail

import (
	"image"
	"image/color"

	"patina/materials"
	"patina/textures"
	"patina/ui/kit"
)

// Texture fills a box with a texture's first three components.
func Texture(b kit.Box, texels *textures.Tiled, t materials.Texture) {
	count := 3
	if first := t.Channels()[0].Info(); first.Kind == materials.Direction {
		count = first.Stored // a normal may have only two
	}
	draw(b, texels, 0, count)
}

// Channel fills a box with one channel of a texture. A single number shows as a grey.
func Channel(b kit.Box, texels *textures.Tiled, c materials.Channel) {
	draw(b, texels, c.Info().First, c.Info().Stored)
}

func draw(b kit.Box, texels *textures.Tiled, first, count int) {
	if texels == nil || !b.Visible() || b.Rect.Empty() {
		return
	}
	size := b.Rect.Size()
	picture := b.Picture([4]any{texels, size, first, count}, func() image.Image { return shrink(texels, size, first, count) })
	b.RoundImage(picture)
}

// shrink averages a few texels for each pixel, so its cost does not grow with the texture.
func shrink(texels *textures.Tiled, size image.Point, first, count int) *image.RGBA {
	const taps = 3
	img := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			var sum [4]int
			for tap := range taps * taps {
				u := (2*(x*taps+tap%taps) + 1) * texels.Width / (2 * taps * size.X)
				v := (2*(y*taps+tap/taps) + 1) * texels.Height / (2 * taps * size.Y)
				for i, level := range texels.At(u, v) {
					sum[i] += int(level)
				}
			}
			level := func(i int) uint8 { return uint8(sum[first+min(i, count-1)] / (taps * taps)) }
			c := color.RGBA{level(0), level(1), level(2), 0xff}
			if count == 2 {
				c.B = 0xff // a normal's missing third
			}
			img.SetRGBA(x, y, c)
		}
	}
	return img
}

// Letters names the components that hold a channel, such as "RGB".
func Letters(c materials.Channel) string { return "RGBA"[c.Info().First:][:c.Info().Stored] }
