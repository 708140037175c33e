package dds

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"

	"patina/textures"
)

// layout is an uncompressed format. A lone red channel reads as grey.
type layout struct {
	bytes  int
	fields [4]field // red, green, blue and alpha
	float  bool
}

// field is a channel's place in a texel, in bits. A missing channel has no width.
type field struct{ offset, width int }

var (
	rgbaMasks = [4]uint32{0xff, 0xff00, 0xff0000, 0xff000000}

	bgra8   = masked(4, 0xff0000, 0xff00, 0xff, 0xff000000)
	bgrx8   = masked(4, 0xff0000, 0xff00, 0xff)
	rgba8   = masked(4, rgbaMasks[:]...)
	rgba16  = layout{bytes: 8, fields: [4]field{{0, 16}, {16, 16}, {32, 16}, {48, 16}}}
	rgba16f = floats(4, 16)
)

func masked(bytes int, masks ...uint32) layout {
	l := layout{bytes: bytes}
	for c, mask := range masks {
		if mask != 0 {
			l.fields[c] = field{bits.TrailingZeros32(mask), bits.OnesCount32(mask)}
		}
	}
	return l
}

func floats(channels, width int) layout {
	l := layout{bytes: channels * width / 8, float: true}
	for c := range channels {
		l.fields[c] = field{c * width, width}
	}
	return l
}

// String names the channels, then their depth unless that is 8 bits or fewer: rgba, rg16, rgba16f.
func (l layout) String() (name string) {
	for c, f := range l.fields {
		if f.width > 0 {
			name += "rgba"[c : c+1]
		}
	}
	if l.depth() > 8 {
		name += fmt.Sprint(l.depth())
	}
	if l.float {
		name += "f"
	}
	return name
}

func (l layout) Size(width, height int) int { return width * height * l.bytes }

func (l layout) depth() int {
	return max(l.fields[0].width, l.fields[1].width, l.fields[2].width, l.fields[3].width)
}

func (l layout) decode(data []byte, width, height int) textures.Image {
	switch {
	case l.float:
		return decodeAs[float32](l, data, width, height)
	case l.depth() > 8:
		return decodeAs[uint16](l, data, width, height)
	}
	return decodeAs[uint8](l, data, width, height)
}

func decodeAs[T textures.Sample](l layout, data []byte, width, height int) *textures.Buffer[T] {
	if l.fields[1].width == 0 && l.fields[2].width == 0 {
		l.fields[1], l.fields[2] = l.fields[0], l.fields[0]
	}
	img := textures.New[T](width, height)
	textures.Bands(height, func(top, bottom int) {
		src, row := make([]byte, l.Size(width, 1)+8), make([]textures.Color, width) // room to read 8 bytes anywhere
		for y := top; y < bottom; y++ {
			copy(src, data[l.Size(width, y):])
			for c := range l.fields {
				l.readChannel(row, src, c)
			}
			img.WriteRow(row, 0, y)
		}
	})
	return img
}

// absent has the value of each channel that a layout lacks.
var absent = textures.Color{0, 0, 0, 1}

func (l layout) readChannel(row []textures.Color, src []byte, c int) {
	f := l.fields[c]
	top := uint64(1)<<f.width - 1
	for x := range row {
		v := uint32(binary.LittleEndian.Uint64(src[x*l.bytes+f.offset/8:]) >> (f.offset % 8) & top)
		switch {
		case f.width == 0:
			row[x][c] = absent[c]
		case !l.float:
			row[x][c] = float32(v) / float32(top)
		case f.width == 32:
			row[x][c] = math.Float32frombits(v)
		case f.width == 16:
			row[x][c] = fromHalf(uint16(v))
		default: // a half with no sign and a shorter fraction
			row[x][c] = fromHalf(uint16(v << (15 - f.width)))
		}
	}
}

func encodeHalves(pix []float32) []byte {
	data := make([]byte, 2*len(pix))
	for i, v := range pix {
		binary.LittleEndian.PutUint16(data[2*i:], toHalf(v))
	}
	return data
}

// A half's bits, moved up 13 places, are a float32 that is 2¹¹² times too
// small. That holds for subnormal numbers too.
const (
	halfScale = 0x1p112
	maxHalf   = 65504
)

// fromHalf reads infinities and NaNs as large finite numbers.
func fromHalf(h uint16) float32 {
	return math.Float32frombits(uint32(h&0x8000)<<16|uint32(h&0x7fff)<<13) * halfScale
}

// toHalf clamps, because one infinite texel would spoil all that is filtered with it.
func toHalf(v float32) uint16 {
	if math.IsNaN(float64(v)) {
		return 0
	}
	b := math.Float32bits(min(max(v, -maxHalf), maxHalf) / halfScale)
	return uint16(b>>16&0x8000 | (b&0x7fffffff+1<<12)>>13)
}
