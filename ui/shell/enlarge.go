package shell

import (
	"encoding/binary"
	"image"
)

// enlarge stretches one picture over another, bilinearly. Gio would make mips
// and a stencil for that, which under software OpenGL takes five times as long.
func enlarge(to, from *image.RGBA) {
	width := to.Rect.Dx()
	size := from.Rect.Size()
	columns := make([]tap, width)
	for x := range columns {
		columns[x] = tapOf(x, width, size.X)
	}
	widen := func(row []lanes, y int) {
		pixels := from.Pix[y*from.Stride:]
		for x, c := range columns {
			row[x] = lanesOf(pixels[4*c.low:]).mix(lanesOf(pixels[4*c.high:]), c.weight)
		}
	}
	upper := make([]lanes, width)
	lower := make([]lanes, width)
	widened := tap{low: -1, high: -1}
	for y := range to.Rect.Dy() {
		row := tapOf(y, to.Rect.Dy(), size.Y)
		if row.low != widened.low {
			upper, lower = lower, upper
			if row.low != widened.high {
				widen(upper, row.low)
			}
			widen(lower, row.high)
			widened = row
		}
		out := to.Pix[y*to.Stride:]
		for x, above := range upper {
			binary.LittleEndian.PutUint32(out[4*x:], above.mix(lower[x], row.weight).pixel())
		}
	}
}

// tap is the two pixels around a place, and the share of the second in 256ths.
type tap struct {
	low, high int
	weight    lanes
}

func tapOf(i, to, from int) tap {
	place := max((2*i+1)*from*128/to-128, 0)
	return tap{place >> 8, min(place>>8+1, from-1), lanes(place & 0xff)}
}

// lanes is a pixel with 16 bits for each component, so that one product scales all four.
type lanes uint64

const lowBytes, halves = 0x00ff_00ff_00ff_00ff, 0x0080_0080_0080_0080

func lanesOf(pixel []byte) lanes {
	v := lanes(binary.LittleEndian.Uint32(pixel))
	return (v | v<<24) & lowBytes
}

func (a lanes) mix(b, weight lanes) lanes { return (a<<8 + (b-a)*weight + halves) >> 8 & lowBytes }

func (a lanes) pixel() uint32 { return uint32(a | a>>24) }
