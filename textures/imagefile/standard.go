package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"

	"patina/textures"
)

// The formats that Go's image libraries read.
var (
	anyPNGFormat = standard("png", png.DecodeConfig, png.Decode, fullRange)
	jpegFormat   = standard("jpeg", jpeg.DecodeConfig, jpeg.Decode, fullRange)
	tiffFormat   = standard("tiff", tiff.DecodeConfig, tiff.Decode, fullRange)
	webpFormat   = standard("webp", webp.DecodeConfig, webp.Decode, videoRange)
)

func standard(
	name string,
	header func(io.Reader) (image.Config, error),
	body func(io.Reader) (image.Image, error),
	levels lumaRange,
) format {
	return format{
		name: name,
		describe: func(data []byte) (Info, error) {
			config, err := header(bytes.NewReader(data))
			return Info{config.Width, config.Height, name, 1}, err
		},
		decode: func(data []byte) (textures.Image, error) {
			img, err := body(bytes.NewReader(data))
			if err != nil {
				return nil, err
			}
			return fromStandard(img, levels), nil
		},
	}
}

// isRareVariant reports whether a reader declined a file that may well be
// sound, such as a floating-point TIFF or a 16-bit BMP. The TIFF reader
// calls some of those invalid, Photoshop's unlabelled fourth channel for one.
func isRareVariant(err error) bool {
	return errors.Is(err, errRarePSD) || errors.Is(err, bmp.ErrUnsupported) || errors.As(err, new(jpeg.UnsupportedError)) ||
		errors.As(err, new(tiff.UnsupportedError)) || errors.As(err, new(tiff.FormatError))
}

// fromStandard never goes through Color.RGBA where there may be alpha, since that premultiplies.
func fromStandard(img image.Image, levels lumaRange) textures.Image {
	width, height := img.Bounds().Dx(), img.Bounds().Dy()
	switch img := img.(type) {
	case *image.NRGBA:
		return byRows(width, height, func(dst []uint8, y int) { copy(dst, img.Pix[y*img.Stride:]) })
	case *image.RGBA:
		return byRows(width, height, func(dst []uint8, y int) {
			copy(dst, img.Pix[y*img.Stride:])
			unpremultiply(dst)
		})
	case *image.NRGBA64:
		return byRows(width, height, func(dst []uint16, y int) { fromBigEndian(dst, img.Pix[y*img.Stride:]) })
	case *image.RGBA64:
		return byRows(width, height, func(dst []uint16, y int) {
			fromBigEndian(dst, img.Pix[y*img.Stride:])
			unpremultiply(dst)
		})
	case *image.Gray:
		return byRows(width, height, func(dst []uint8, y int) { spreadGrey(dst, img.Pix[y*img.Stride:]) })
	case *image.Gray16:
		grey := textures.NewGrey16(width, height)
		for y := range height {
			fromBigEndian(grey.Row(y), img.Pix[y*img.Stride:])
		}
		return grey
	case *image.Paletted:
		return fromPaletted(img)
	case *image.YCbCr:
		return byRows(width, height, func(dst []uint8, y int) { levels.toRGB(dst, img, y) })
	case *image.NYCbCrA:
		return byRows(width, height, func(dst []uint8, y int) {
			levels.toRGB(dst, &img.YCbCr, y)
			for x, alpha := range img.A[y*img.AStride:][:width] {
				dst[4*x+3] = alpha
			}
		})
	}
	return byRows(width, height, func(dst []uint8, y int) {
		for x := range width {
			*(*[4]uint8)(dst[4*x:]) = texelOf(img.At(x, y))
		}
	})
}

func fromPaletted(img *image.Paletted) *textures.Bytes {
	var palette [256][4]uint8
	for i, c := range img.Palette[:min(len(img.Palette), 256)] {
		palette[i] = texelOf(c)
	}
	return byRows(img.Rect.Dx(), img.Rect.Dy(), func(dst []uint8, y int) {
		for x, index := range img.Pix[y*img.Stride:][:len(dst)/4] {
			*(*[4]uint8)(dst[4*x:]) = palette[index]
		}
	})
}

func texelOf(c color.Color) [4]uint8 {
	straight := color.NRGBAModel.Convert(c).(color.NRGBA)
	return [4]uint8{straight.R, straight.G, straight.B, straight.A}
}

// byRows makes a buffer by filling its rows on all cores.
func byRows[T textures.Sample](width, height int, fill func(dst []T, y int)) *textures.Buffer[T] {
	out := textures.New[T](width, height)
	textures.Bands(height, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			fill(out.Row(y), y)
		}
	})
	return out
}

func unpremultiply[T uint8 | uint16](row []T) {
	full := ^T(0)
	for ; len(row) >= 4; row = row[4:] {
		if alpha := uint32(row[3]); alpha != 0 && row[3] != full {
			for i, v := range row[:3] {
				row[i] = T(min((uint32(v)*uint32(full)+alpha/2)/alpha, uint32(full)))
			}
		}
	}
}

func fromBigEndian(dst []uint16, src []byte) {
	for i := range dst {
		dst[i] = binary.BigEndian.Uint16(src[2*i:])
	}
}

func spreadGrey(dst, src []uint8) {
	for x, grey := range src[:len(dst)/4] {
		binary.LittleEndian.PutUint32(dst[4*x:], uint32(grey)*0x010101|0xff<<24)
	}
}
