package dds

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"patina/textures"
)

var errShort = errors.New("the DDS file is cut short")

// Parse finds the levels of a file without decoding them; they share data's
// memory. Of an array or a volume it returns the first image.
func Parse(data []byte) (*Texture, error) {
	if len(data) < len(Magic) || string(data[:len(Magic)]) != Magic {
		return nil, errors.New("not a DDS file")
	}
	var h header
	var ext extension
	data, err := take(data, &h)
	if err == nil && h.fourCC() == "DX10" {
		data, err = take(data, &ext)
	}
	if err != nil {
		return nil, err
	}
	t := &Texture{Width: int(h.Width), Height: int(h.Height), Faces: make([][][]byte, h.faces(ext))}
	if err := textures.CheckSize(t.Width, t.Height); err != nil {
		return nil, err
	}
	if t.Format, err = h.format(ext); err != nil {
		return nil, err
	}
	t.SRGB = ext.Format == dxgiBC7SRGB
	if err := t.cutLevels(data, h.levels(ext)); err != nil {
		return nil, err
	}
	return t, nil
}

func take(data []byte, into any) (rest []byte, err error) {
	n, err := binary.Decode(data, binary.LittleEndian, into)
	if err != nil {
		return nil, errShort
	}
	return data[n:], nil
}

// cutLevels accepts a flat texture whose chain stops before its header says.
// In a cubemap that would leave the later faces' places unknown.
func (t *Texture) cutLevels(data []byte, levels int) error {
	for face := range t.Faces {
		for level := range levels {
			size := t.Format.Size(t.LevelSize(level))
			if size > len(data) {
				if level > 0 && len(t.Faces) == 1 {
					return nil
				}
				return errShort
			}
			t.Faces[face] = append(t.Faces[face], data[:size:size])
			data = data[size:]
		}
	}
	return nil
}

func (h *header) fourCC() string {
	if h.Pixels.Flags&pixelsFourCC == 0 {
		return ""
	}
	return strings.TrimRight(string(h.Pixels.FourCC[:]), "\x00")
}

// faces counts a cubemap with faces missing as a flat texture.
func (h *header) faces(ext extension) int {
	if h.Caps2&caps2AllFaces == caps2AllFaces || ext.Flags&extensionCubemap != 0 {
		return 6
	}
	return 1
}

// levels trusts the count over the flags, which many writers leave out.
func (h *header) levels(ext extension) int {
	if h.Caps2&caps2Volume != 0 || ext.Dimension == dimensionVolume {
		return 1
	}
	return int(min(max(h.Levels, 1), uint32(bits.Len32(max(h.Width, h.Height)))))
}

func (h *header) format(ext extension) (Format, error) {
	switch code := h.fourCC(); code {
	case "":
		return h.Pixels.layout()
	case "DX10":
		if f, ok := dxgiFormats[ext.Format]; ok {
			return f, nil
		}
		if ext.Format >= dxgiFirstBC6H && ext.Format <= dxgiLastBC6H {
			return nil, errors.New("it is in the BC6H format, which Patina does not read; save it as EXR")
		}
		return nil, fmt.Errorf("DXGI format %d is not supported", ext.Format)
	default:
		for _, known := range fourCCs {
			if known.code == code {
				return known.format, nil
			}
		}
		return nil, fmt.Errorf("the DDS format %q is not supported", code)
	}
}

func (p pixelFormat) layout() (Format, error) {
	masks := p.Masks
	hasAlpha := p.Flags&(pixelsHaveAlpha|pixelsOnlyAlpha) != 0
	if !hasAlpha {
		masks[3] = 0
	}
	// Pillow writes grey with masks that lie outside the texel.
	if p.Flags&pixelsLuminance != 0 {
		masks[1], masks[2] = 0, 0
		if masks[0]>>p.Bits != 0 {
			masks[0], masks[3] = 0xff, 0xff00&(1<<p.Bits-1)
		}
	}
	all := masks[0] | masks[1] | masks[2] | masks[3]
	known := p.Flags&(pixelsRGB|pixelsLuminance|pixelsOnlyAlpha) != 0
	if !known || p.Bits%8 != 0 || p.Bits > 32 || all == 0 || all>>p.Bits != 0 {
		return nil, fmt.Errorf("this %d-bit DDS pixel format is not supported", p.Bits)
	}
	return masked(int(p.Bits/8), masks[:]...), nil
}
