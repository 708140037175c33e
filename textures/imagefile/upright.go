package imagefile

import (
	"bytes"
	"encoding/binary"

	"patina/textures"
)

// Upright turns a photograph as its JPEG file says, which is how a viewer shows it.
// Decode does not, since no engine turns a texture.
func Upright(file []byte, img textures.Image) textures.Image {
	// EXIF's orientations from 2 to 8, by whether they swap the axes and then mirror each.
	turns := map[int]struct{ swap, x, y bool }{
		2: {x: true}, 3: {x: true, y: true}, 4: {y: true},
		5: {swap: true}, 6: {swap: true, y: true}, 7: {swap: true, x: true, y: true}, 8: {swap: true, x: true},
	}
	turn, turned := turns[orientationOf(file)]
	if !turned {
		return img
	}
	stored := textures.Convert[uint8](img)
	width, height := stored.Size()
	if turn.swap {
		width, height = height, width
	}
	return byRows(width, height, func(dst []uint8, row int) {
		for column := range width {
			x, y := column, row
			if turn.swap {
				x, y = y, x
			}
			if turn.x {
				x = stored.Width - 1 - x
			}
			if turn.y {
				y = stored.Height - 1 - y
			}
			copy(dst[4*column:], stored.At(x, y)[:])
		}
	})
}

// orientationOf is 0 for a file that has none.
func orientationOf(file []byte) int {
	const orientationTag, entryBytes, headerLimit = 0x0112, 12, 1 << 16
	_, tiff, found := bytes.Cut(file[:min(len(file), headerLimit)], []byte("Exif\x00\x00"))
	if !found || !bytes.HasPrefix(file, []byte("\xff\xd8")) || len(tiff) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(int(order.Uint32(tiff[4:])), len(tiff)):]
	if len(directory) < 2 {
		return 0
	}
	entries := directory[2:min(2+entryBytes*int(order.Uint16(directory)), len(directory))]
	for ; len(entries) >= entryBytes; entries = entries[entryBytes:] {
		if order.Uint16(entries) == orientationTag {
			return int(order.Uint16(entries[8:]))
		}
	}
	return 0
}
