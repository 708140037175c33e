package viewport

import (
	"image"
	"io"

	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/imagefile"
)

// SavePNG writes a rendered picture, which is opaque.
func SavePNG(path string, picture *image.RGBA) error {
	return safefile.Write(path, func(w io.Writer) error {
		return imagefile.EncodePNG(w, &textures.Bytes{Width: picture.Rect.Dx(), Height: picture.Rect.Dy(), Pix: picture.Pix})
	})
}
