// Package textures holds pixels and what is done to them whatever they mean.
//
// Alpha here is a fourth data channel, so nothing is ever premultiplied. Rows
// run from the top, and texture coordinate (0, 0) is the top left corner.
package textures

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// MaxSide is the largest width or height that Patina reads or makes.
const MaxSide = 16384

// CheckSize refuses a size before anything is allocated for it.
func CheckSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return fmt.Errorf("%d×%d texels is outside the limit of 1 to %d a side", width, height, MaxSide)
	}
	return nil
}

// Color is one texel's stored values, with full scale at 1.
type Color [4]float32

// Sample is a type that one component is stored in.
type Sample interface{ uint8 | uint16 | float32 }

// Buffer is a rectangle of RGBA texels with no gaps between rows.
type Buffer[T Sample] struct {
	Width, Height int
	Pix           []T
}

// The three depths. Bytes and Words hold values as files store them; Floats
// hold linear light, which may exceed 1.
type (
	Bytes  = Buffer[uint8]
	Words  = Buffer[uint16]
	Floats = Buffer[float32]
)

// Image is a *Bytes, a *Words, a *Floats or a *Grey16.
type Image interface {
	Size() (width, height int)
	// ReadRow fills dst with the texels from (x, y) rightwards.
	ReadRow(dst []Color, x, y int)
}

// New returns a buffer of zeros.
func New[T Sample](width, height int) *Buffer[T] {
	return &Buffer[T]{width, height, make([]T, 4*width*height)}
}

// Solid returns a buffer of one texel repeated.
func Solid[T Sample](width, height int, texel [4]T) *Buffer[T] {
	b := New[T](width, height)
	first := slices.Repeat(texel[:], width)
	Bands(height, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			copy(b.Row(y), first)
		}
	})
	return b
}

// Convert returns img at the depth T, which is img itself if it has that depth.
func Convert[T Sample](img Image) *Buffer[T] {
	if same, ok := img.(*Buffer[T]); ok {
		return same
	}
	out := New[T](img.Size())
	Bands(out.Height, func(top, bottom int) {
		row := make([]Color, out.Width)
		for y := top; y < bottom; y++ {
			img.ReadRow(row, 0, y)
			out.WriteRow(row, 0, y)
		}
	})
	return out
}

// Size returns the width and height in texels.
func (b *Buffer[T]) Size() (width, height int) { return b.Width, b.Height }

// Grid is how the buffer would be cut into tiles.
func (b *Buffer[T]) Grid() Grid { return Grid{b.Width, b.Height} }

// Row returns the components of row y.
func (b *Buffer[T]) Row(y int) []T { return b.Pix[4*y*b.Width : 4*(y+1)*b.Width] }

// At points to one texel.
func (b *Buffer[T]) At(x, y int) *[4]T { return (*[4]T)(b.Pix[4*(y*b.Width+x):]) }

// ReadRow fills dst with the texels from (x, y) rightwards.
func (b *Buffer[T]) ReadRow(dst []Color, x, y int) {
	src, scale := b.Row(y)[4*x:], 1/FullScale[T]()
	for i := range dst {
		p := (*[4]T)(src[4*i:])
		c := &dst[i]
		c[0], c[1], c[2], c[3] = float32(p[0])*scale, float32(p[1])*scale, float32(p[2])*scale, float32(p[3])*scale
	}
}

// WriteRow stores src from (x, y) rightwards.
func (b *Buffer[T]) WriteRow(src []Color, x, y int) { Store(b.Row(y)[4*x:], src) }

// Store quantizes some texels.
func Store[T Sample](dst []T, src []Color) {
	for i := range src {
		p := (*[4]T)(dst[4*i:])
		c := &src[i]
		p[0], p[1], p[2], p[3] = Quantize[T](c[0]), Quantize[T](c[1]), Quantize[T](c[2]), Quantize[T](c[3])
	}
}

// Varies reports which components differ between any two texels.
func Varies(b *Bytes) (varies [4]bool) {
	first := uint64(binary.LittleEndian.Uint32(b.Pix))
	both := first<<32 | first
	changed := first ^ uint64(binary.LittleEndian.Uint32(b.Pix[len(b.Pix)-4:]))
	for p := b.Pix; len(p) >= 8; p = p[8:] {
		changed |= binary.LittleEndian.Uint64(p) ^ both
	}
	for c := range varies {
		varies[c] = uint8(changed>>(8*c)|changed>>(8*c+32)) != 0
	}
	return varies
}

// FullScale is the stored value that means 1.
func FullScale[T Sample]() float32 {
	var one T = 1
	if one/2 != 0 {
		return 1
	}
	return float32(0 - one)
}

// Quantize stores v, rounding and clamping it for the integer depths.
func Quantize[T Sample](v float32) T {
	full := FullScale[T]()
	if full == 1 {
		return T(v)
	}
	return T(Saturate(v)*full + 0.5)
}
