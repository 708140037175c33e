package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"patina/textures"
)

var tgaFormat = format{"tga", describeTGA, decodeTGA}

type tgaHeader struct {
	IDLength, HasPalette, Type uint8
	PaletteFirst, PaletteCount uint16
	PaletteBits                uint8
	_                          [2]uint16
	Width, Height              uint16
	Bits, Descriptor           uint8
}

const (
	tgaHeaderSize = 18

	tgaIndexed, tgaTrueColor, tgaGrey = 1, 2, 3
	tgaRunLength                      = 8

	tgaAlphaBits, tgaRightToLeft, tgaTopDown = 0x0f, 0x10, 0x20
)

// readTGAHeader reports whether the header makes sense, which is all that marks a TGA.
func readTGAHeader(data []byte) (h tgaHeader, ok bool) {
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil || h.HasPalette > 1 {
		return h, false
	}
	colorDepths, narrowDepths := []uint8{15, 16, 24, 32}, []uint8{8, 16}
	switch h.Type &^ tgaRunLength {
	case tgaIndexed:
		return h, h.HasPalette == 1 && slices.Contains(narrowDepths, h.Bits) && slices.Contains(colorDepths, h.PaletteBits)
	case tgaTrueColor:
		return h, slices.Contains(colorDepths, h.Bits)
	case tgaGrey:
		return h, slices.Contains(narrowDepths, h.Bits)
	}
	return h, false
}

func looksLikeTGA(data []byte) bool {
	_, ok := readTGAHeader(data)
	return ok
}

func describeTGA(data []byte) (Info, error) {
	h, _ := readTGAHeader(data)
	return Info{int(h.Width), int(h.Height), "tga", 1}, nil
}

func decodeTGA(data []byte) (textures.Image, error) {
	h, _ := readTGAHeader(data)
	width := int(h.Width)
	height := int(h.Height)
	size := wholeBytes(h.Bits)
	paletteStart := tgaHeaderSize + int(h.IDLength)
	bodyStart := paletteStart + int(h.HasPalette)*int(h.PaletteCount)*wholeBytes(h.PaletteBits)
	if bodyStart > len(data) {
		return nil, errCutShort
	}
	body := data[bodyStart:]
	if h.Type&tgaRunLength != 0 {
		body = expandTGARuns(body, width*height, size)
	}
	if len(body) < width*height*size {
		return nil, errCutShort
	}
	texel, err := h.texelReader(data[paletteStart:bodyStart])
	if err != nil {
		return nil, err
	}
	img := byRows(width, height, func(dst []uint8, y int) {
		if h.Descriptor&tgaTopDown == 0 {
			y = height - 1 - y
		}
		for x := range width {
			from := x
			if h.Descriptor&tgaRightToLeft != 0 {
				from = width - 1 - x
			}
			*(*[4]uint8)(dst[4*x:]) = texel(body[(y*width+from)*size:][:size])
		}
	})
	if h.Descriptor&tgaAlphaBits == 0 {
		fillUnusedAlpha(img)
	}
	return img, nil
}

func wholeBytes(bits uint8) int { return (int(bits) + 7) / 8 }

// expandTGARuns returns fewer than count texels if src runs out.
func expandTGARuns(src []byte, count, size int) []byte {
	const longestRun = 128
	out := make([]byte, 0, min(count*size, longestRun*len(src)))
	for len(out) < count*size && len(src) > size {
		length, repeats := int(src[0]&0x7f)+1, src[0]&0x80 != 0
		src = src[1:]
		if repeats {
			out = append(out, bytes.Repeat(src[:size], length)...)
			src = src[size:]
		} else {
			n := min(length*size, len(src))
			out = append(out, src[:n]...)
			src = src[n:]
		}
	}
	return out
}

func (h tgaHeader) texelReader(paletteBytes []byte) (func(stored []byte) [4]uint8, error) {
	switch h.Type &^ tgaRunLength {
	case tgaTrueColor:
		return h.color, nil
	case tgaGrey:
		return func(p []byte) [4]uint8 {
			if len(p) == 2 {
				return [4]uint8{p[0], p[0], p[0], p[1]}
			}
			return [4]uint8{p[0], p[0], p[0], 255}
		}, nil
	}
	if len(paletteBytes) == 0 {
		return nil, errors.New("the TGA's palette is empty")
	}
	palette := make([][4]uint8, 1<<16)
	index := h.PaletteFirst
	for entry := range slices.Chunk(paletteBytes, wholeBytes(h.PaletteBits)) {
		palette[index] = h.color(entry)
		index++
	}
	return func(p []byte) [4]uint8 {
		if len(p) == 2 {
			return palette[binary.LittleEndian.Uint16(p)]
		}
		return palette[p[0]]
	}, nil
}

func (h tgaHeader) color(p []byte) [4]uint8 {
	switch len(p) {
	case 4:
		return [4]uint8{p[2], p[1], p[0], p[3]}
	case 3:
		return [4]uint8{p[2], p[1], p[0], 255}
	}
	packed := binary.LittleEndian.Uint16(p)
	widen := func(v uint16) uint8 { return uint8(v&31<<3 | v&31>>2) }
	texel := [4]uint8{widen(packed >> 10), widen(packed >> 5), widen(packed), 255}
	if h.Descriptor&tgaAlphaBits != 0 && packed>>15 == 0 {
		texel[3] = 0
	}
	return texel
}

// fillUnusedAlpha makes an undeclared alpha opaque if it is all zeros. Writers
// forget to declare a real one as often as they leave padding there.
func fillUnusedAlpha(img *textures.Bytes) {
	for i := 3; i < len(img.Pix); i += 4 {
		if img.Pix[i] != 0 {
			return
		}
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
}
