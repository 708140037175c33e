package imagefile

import (
	"encoding/binary"
	"io"

	"patina/textures"
)

// EncodeTGA writes the colour as plain 24-bit rows from the bottom up, the one form that every old engine reads.
func EncodeTGA(w io.Writer, b *textures.Bytes) error {
	header := tgaHeader{Type: tgaTrueColor, Width: uint16(b.Width), Height: uint16(b.Height), Bits: 24}
	file, err := binary.Append(make([]byte, 0, tgaHeaderSize+3*b.Width*b.Height), binary.LittleEndian, header)
	if err != nil {
		return err
	}
	for y := b.Height - 1; y >= 0; y-- {
		for p := b.Row(y); len(p) >= 4; p = p[4:] {
			file = append(file, p[2], p[1], p[0])
		}
	}
	_, err = w.Write(file)
	return err
}
