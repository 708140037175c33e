package layers

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"

	"patina/textures"
)

// A paint file is little-endian: a 32-bit width and height, then for each tile
// a byte that counts its value planes and, unless that is 0, its cover and those planes.

func (c *Canvas) write(w io.Writer) error {
	data, _ := binary.Append(nil, binary.LittleEndian, []int32{int32(c.Width), int32(c.Height)})
	for _, tile := range c.Tiles {
		if tile == nil {
			data = append(data, 0)
		} else {
			data, _ = binary.Append(append(data, byte(len(tile.Values))), binary.LittleEndian, tile.Cover[:])
			for i := range tile.Values {
				data, _ = binary.Append(data, binary.LittleEndian, tile.Values[i][:])
			}
		}
		if _, err := w.Write(data); err != nil {
			return err
		}
		data = data[:0]
	}
	return nil
}

func readCanvas(from io.Reader) (*Canvas, error) {
	r := bufio.NewReader(from)
	size := make([]int32, 2)
	if err := binary.Read(r, binary.LittleEndian, size); err != nil {
		return nil, err
	}
	if err := textures.CheckSize(int(size[0]), int(size[1])); err != nil {
		return nil, err
	}
	c := NewCanvas(int(size[0]), int(size[1]))
	for i := range c.Tiles {
		planes, err := r.ReadByte()
		if err != nil || planes > 3 {
			return nil, errors.New("the paint is damaged")
		}
		if planes == 0 {
			continue
		}
		tile := &PaintTile{Values: make([]PaintBuffer, planes)}
		err = binary.Read(r, binary.LittleEndian, tile.Cover[:])
		for n := 0; err == nil && n < len(tile.Values); n++ {
			err = binary.Read(r, binary.LittleEndian, tile.Values[n][:])
		}
		if err != nil {
			return nil, err
		}
		c.Tiles[i] = tile
	}
	// Reading to the end is what makes an archive verify its checksum.
	_, err := io.Copy(io.Discard, r)
	return c, err
}
