package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"

	"golang.org/x/image/bmp"
)

// bmpFormat expands 8-bit run-length files itself. ImageMagick writes one for
// any image of few colours, and both Go's reader and oiiotool refuse it.
var bmpFormat = standard("bmp", bmpHeader, bmpBody, fullRange)

// Places in a BMP file.
const bmpBodyAt, bmpDepthAt, bmpCompressionAt = 10, 28, 30

// asUncompressed reads a file, and calls an 8-bit run-length one uncompressed.
func asUncompressed(r io.Reader) (data []byte, hasRuns bool) {
	data, _ = io.ReadAll(r)
	hasRuns = bytes.HasPrefix(data[min(bmpDepthAt, len(data)):], []byte{8, 0, 1, 0, 0, 0})
	if hasRuns {
		data[bmpCompressionAt] = 0
	}
	return data, hasRuns
}

func bmpHeader(r io.Reader) (image.Config, error) {
	const headersAndPalette = 2048
	data, _ := asUncompressed(io.LimitReader(r, headersAndPalette))
	return bmp.DecodeConfig(bytes.NewReader(data))
}

func bmpBody(r io.Reader) (image.Image, error) {
	data, hasRuns := asUncompressed(r)
	if !hasRuns {
		return bmp.Decode(bytes.NewReader(data))
	}
	size, err := bmp.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	start := min(int(binary.LittleEndian.Uint32(data[bmpBodyAt:])), len(data))
	rows, err := expandBMPRuns(data[start:], (size.Width+3)&^3, size.Height)
	if err != nil {
		return nil, err
	}
	return bmp.Decode(io.MultiReader(bytes.NewReader(data[:start]), bytes.NewReader(rows)))
}

// expandBMPRuns drops whatever runs past a row's end, as other readers do.
func expandBMPRuns(src []byte, stride, height int) ([]byte, error) {
	const endOfRow, endOfImage, jump = 0, 1, 2
	rows := make([]byte, stride*height)
	for x, y := 0, 0; y < height; {
		if len(src) < 2 {
			return nil, errCutShort
		}
		count := int(src[0])
		code := int(src[1])
		rest := rows[y*stride+min(x, stride) : (y+1)*stride]
		src = src[2:]
		switch {
		case count > 0:
			for i := range rest[:min(count, len(rest))] {
				rest[i] = byte(code)
			}
			x += count
		case code == endOfRow:
			x, y = 0, y+1
		case code == endOfImage:
			return rows, nil
		case len(src) < code+code%2:
			return nil, errCutShort
		case code == jump:
			x, y, src = x+int(src[0]), y+int(src[1]), src[2:]
		default:
			copy(rest, src[:code])
			x, src = x+code, src[code+code%2:]
		}
	}
	return rows, nil
}
