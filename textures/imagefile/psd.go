package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"patina/textures"
)

// psdFormat reads the flattened image of an RGB or grey document itself, because
// oiiotool drops the alpha channel that game textures keep their masks in, and
// refuses a whole file for one ZIP-compressed layer. Others go to it without their layers.
var psdFormat = format{"psd", describePSD, decodePSD}

var errRarePSD = errors.New("a kind of PSD that oiiotool reads")

type psdHeader struct {
	_             [4]byte
	Version       uint16
	_             [6]byte
	Channels      uint16
	Height, Width uint32
	Depth, Mode   uint16
}

// psdColours is the number of colour channels in the modes that we read.
var psdColours = map[uint16]int{1: 1, 3: 3}

func readPSDHeader(data []byte) (h psdHeader, rest []byte, err error) {
	n, err := binary.Decode(data, binary.BigEndian, &h)
	if err != nil {
		return h, nil, errCutShort
	}
	if h.Version != 1 {
		return h, nil, errRarePSD
	}
	return h, data[n:], nil
}

func describePSD(data []byte) (Info, error) {
	h, _, err := readPSDHeader(data)
	return Info{int(h.Width), int(h.Height), "psd", 1}, err
}

func decodePSD(data []byte) (textures.Image, error) {
	h, rest, _ := readPSDHeader(data)
	var resources, section []byte
	for range 3 { // the palette, the resources, the layers
		if len(rest) < 4 || int(binary.BigEndian.Uint32(rest)) > len(rest)-6 {
			return nil, errCutShort
		}
		end := 4 + int(binary.BigEndian.Uint32(rest))
		resources = section
		section, rest = rest[4:end], rest[end:]
	}
	if lacksFlattened(resources) {
		return nil, errors.New("it holds only layers: save it again in Photoshop with Maximize Compatibility on")
	}
	planes, err := h.readPlanes(rest)
	if errors.Is(err, errRarePSD) {
		beforeLayers := data[:len(data)-len(rest)-len(section)-4]
		noLayers := make([]byte, 4)
		return external("psd").decode(slices.Concat(beforeLayers, noLayers, rest))
	}
	if err != nil {
		return nil, err
	}
	// A negative count of layers marks the alpha as transparency, and not a channel of the artist's.
	transparent := len(section) >= 6 && section[4] >= 0x80
	if h.Depth == 8 {
		return psdImage(h, len(planes), transparent, func(i int) uint8 { return planes[i] }), nil
	}
	return psdImage(h, len(planes)/2, transparent, func(i int) uint16 { return binary.BigEndian.Uint16(planes[2*i:]) }), nil
}

// lacksFlattened reports whether the resources say that the flattened image is only a white placeholder.
func lacksFlattened(resources []byte) bool {
	// Resource 1057 has no name. Its length and version come next, and then the flag.
	_, info, found := bytes.Cut(resources, []byte("8BIM\x04\x21\x00\x00"))
	return found && len(info) > 8 && info[8] == 0
}

// readPlanes returns the colour channels and the one after them, each whole in turn.
func (h psdHeader) readPlanes(body []byte) ([]byte, error) {
	const raw, packBits = 0, 1
	colours := psdColours[h.Mode]
	if h.Depth != 8 && h.Depth != 16 || colours == 0 || int(h.Channels) < colours {
		return nil, errRarePSD
	}
	size := min(int(h.Channels), colours+1) * int(h.Width) * int(h.Height) * int(h.Depth/8)
	planes := body[2:]
	switch binary.BigEndian.Uint16(body) {
	case raw:
	case packBits:
		rowLengths := 2 * int(h.Channels) * int(h.Height)
		planes = unpackBits(planes[min(rowLengths, len(planes)):], size)
	default:
		return nil, errRarePSD
	}
	if len(planes) < size {
		return nil, errCutShort
	}
	return planes[:size], nil
}

func unpackBits(src []byte, size int) (out []byte) {
	for len(out) < size && len(src) > 1 {
		switch count := int(int8(src[0])); {
		case count >= 0:
			end := min(count+2, len(src))
			out = append(out, src[1:end]...)
			src = src[end:]
		case count > -128:
			out = append(out, slices.Repeat(src[1:2], 1-count)...)
			src = src[2:]
		default:
			src = src[1:]
		}
	}
	return out
}

func psdImage[T uint8 | uint16](h psdHeader, samples int, transparent bool, sample func(i int) T) *textures.Buffer[T] {
	width, area, colours := int(h.Width), int(h.Width*h.Height), psdColours[h.Mode]
	img := byRows(width, int(h.Height), func(dst []T, y int) {
		for i := range dst {
			plane, alpha := i%4%colours, i%4 == 3
			if alpha {
				plane = colours
			}
			dst[i] = ^T(0)
			if plane*area < samples {
				dst[i] = sample(plane*area + y*width + i/4)
			}
		}
	})
	if transparent {
		removeWhiteMatte(img.Pix)
	}
	return img
}

// removeWhiteMatte undoes Photoshop's blending of a transparent image over
// white. Other programs store straight colour, which shows as texels too dark for that.
func removeWhiteMatte[T uint8 | uint16](pix []T) {
	for p := range slices.Chunk(pix, 4) {
		if int(min(p[0], p[1], p[2]))+1 < int(^p[3]) {
			return
		}
	}
	for p := range slices.Chunk(pix, 4) {
		// Over white, the negative of an image is premultiplied.
		p[0], p[1], p[2] = ^p[0], ^p[1], ^p[2]
		unpremultiply(p)
		p[0], p[1], p[2] = ^p[0], ^p[1], ^p[2]
	}
}
