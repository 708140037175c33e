package viewport

import (
	"image"
	"io"
	"slices"

	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/imagefile"
)

// SavePNG writes a rendered picture.
func SavePNG(path string, picture *image.RGBA) error {
	return safefile.Write(path, func(w io.Writer) error { return imagefile.EncodePNG(w, StraightAlpha(picture)) })
}

// StraightAlpha copies a rendered picture as files store it.
func StraightAlpha(picture *image.RGBA) *textures.Bytes {
	straight := &textures.Bytes{Width: picture.Rect.Dx(), Height: picture.Rect.Dy(), Pix: slices.Clone(picture.Pix)}
	for pixel := range slices.Chunk(straight.Pix, 4) {
		if alpha := int(pixel[3]); alpha > 0 && alpha < 255 {
			for c := range 3 {
				pixel[c] = uint8(min((int(pixel[c])*255+alpha/2)/alpha, 255))
			}
		}
	}
	return straight
}
