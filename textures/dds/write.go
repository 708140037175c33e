package dds

import (
	"encoding/binary"
	"fmt"
	"io"

	"patina/textures/dxt"
)

// Write uses the legacy header, which every engine reads, for all but BC7, which it cannot name.
func (t *Texture) Write(w io.Writer) error {
	h, err := t.header()
	if err != nil {
		return err
	}
	if err := binary.Write(w, binary.LittleEndian, h); err != nil {
		return err
	}
	if t.Format == dxt.BC7 {
		if err := binary.Write(w, binary.LittleEndian, t.bc7Extension()); err != nil {
			return err
		}
	}
	for _, chain := range t.Faces {
		for _, level := range chain {
			if _, err := w.Write(level); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Texture) header() (header, error) {
	h := header{
		Magic: [4]byte([]byte(Magic)), Size: 124, Flags: flagsRequired, Caps: capsTexture,
		Width: uint32(t.Width), Height: uint32(t.Height), Pixels: pixelFormat{Size: 32},
	}
	if _, uncompressed := t.Format.(layout); uncompressed {
		h.Flags |= flagPitch
		h.Pitch = uint32(t.Format.Size(t.Width, 1))
	} else {
		h.Flags |= flagLinearSize
		h.Pitch = uint32(t.Format.Size(t.Width, t.Height))
	}
	if t.Levels() > 1 { // 0 A.D. refuses a count of 1
		h.Flags |= flagLevels
		h.Caps |= capsComplex | capsMipmap
		h.Levels = uint32(t.Levels())
	}
	if len(t.Faces) == 6 {
		h.Caps, h.Caps2 = h.Caps|capsComplex, caps2Cubemap|caps2AllFaces
	}
	err := h.Pixels.describe(t.Format)
	return h, err
}

func (t *Texture) bc7Extension() extension {
	ext := extension{Format: dxgiBC7, Dimension: dimensionFlat, ArraySize: 1}
	if t.SRGB {
		ext.Format = dxgiBC7SRGB
	}
	if len(t.Faces) == 6 {
		ext.Flags = extensionCubemap
	}
	return ext
}

func (p *pixelFormat) describe(f Format) error {
	if f == dxt.BC7 {
		p.Flags = pixelsFourCC
		copy(p.FourCC[:], "DX10")
		return nil
	}
	if f == rgba8 {
		p.Flags, p.Bits, p.Masks = pixelsRGB|pixelsHaveAlpha, 32, rgbaMasks
		return nil
	}
	for _, known := range fourCCs {
		if known.format == f {
			p.Flags = pixelsFourCC
			copy(p.FourCC[:], known.code)
			return nil
		}
	}
	return fmt.Errorf("%v can be read but not written", f)
}
