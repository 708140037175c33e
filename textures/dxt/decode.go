package dxt

import (
	"encoding/binary"

	"patina/textures"
)

// texels are a block's RGBA values, by rows.
type texels [16][4]uint8

// Decode expands blocks, which must hold f.Size(width, height) bytes, to their
// stored values: DXT5nm stays swizzled, BC4 is grey and BC5 has no blue.
// Interpolation truncates, as in Pillow; a GPU may come out one level higher.
func Decode(blocks []byte, width, height int, f Format) *textures.Bytes {
	return truncating.decode(blocks, width, height, f)
}

// decoder is a way to interpolate.
type decoder struct{ rounds bool }

var truncating = decoder{rounds: false}

func (d decoder) decode(blocks []byte, width, height int, f Format) *textures.Bytes {
	img := textures.New[uint8](width, height)
	textures.Bands(height, func(top, bottom int) {
		src := blocks[f.Size(width, top):]
		var t texels
		for y := top; y < bottom; y += 4 {
			for x := 0; x < width; x, src = x+4, src[f.BlockBytes():] {
				d.block(&t, src, f)
				for i := range min(4, height-y) * 4 {
					if x+i%4 < width {
						*img.At(x+i%4, y+i/4) = t[i]
					}
				}
			}
		}
	})
	return img
}

func (d decoder) block(t *texels, src []byte, f Format) {
	switch f {
	case DXT1:
		d.color(t, src, true)
	case DXT3:
		d.color(t, src[8:], false)
		for i := range t {
			t[i][alpha] = src[i/2] >> (i % 2 * 4) & 15 * 17
		}
	case DXT5, DXT5nm:
		d.color(t, src[8:], false)
		for i, v := range d.ramp(src, false) {
			t[i][alpha] = v
		}
	case BC4, BC4Signed:
		for i, v := range d.ramp(src, f == BC4Signed) {
			t[i] = [4]uint8{v, v, v, 255}
		}
	case BC5, BC5Signed:
		x, y := d.ramp(src, f == BC5Signed), d.ramp(src[8:], f == BC5Signed)
		for i := range t {
			t[i] = [4]uint8{x[i], y[i], 0, 255}
		}
	case BC7:
		decodeBC7(t, src)
	}
}

func (d decoder) mix(a, b, step, steps int32) uint8 {
	sum := a*(steps-step) + b*step
	if d.rounds {
		sum += steps / 2
	}
	return uint8(sum / steps)
}

func (d decoder) color(t *texels, src []byte, mayCutOut bool) {
	e := endpointsOf(src)
	a, b := e.a, e.b
	mix := func(step, steps int32) [4]uint8 {
		return [4]uint8{d.mix(a[0], b[0], step, steps), d.mix(a[1], b[1], step, steps), d.mix(a[2], b[2], step, steps), 255}
	}
	palette := [4][4]uint8{mix(0, 1), mix(1, 1), mix(1, 3), mix(2, 3)}
	if mayCutOut && pack565(a) <= pack565(b) {
		palette[2], palette[3] = mix(1, 2), [4]uint8{}
	}
	indices := binary.LittleEndian.Uint32(src[4:])
	for i := range t {
		t[i] = palette[indices>>(2*i)&3]
	}
}

// ramp shifts signed values up by 128, as normal maps store them.
func (d decoder) ramp(src []byte, signed bool) (values [16]uint8) {
	palette := [8]uint8{src[0], src[1], 7: 255}
	if signed {
		palette[0], palette[1] = src[0]^128, src[1]^128
	}
	a, b := int32(palette[0]), int32(palette[1])
	if a > b {
		for step := int32(1); step < 7; step++ {
			palette[step+1] = d.mix(a, b, step, 7)
		}
	} else {
		for step := int32(1); step < 5; step++ {
			palette[step+1] = d.mix(a, b, step, 5)
		}
	}
	indices := binary.LittleEndian.Uint64(src) >> 16
	for i := range values {
		values[i] = palette[indices>>(3*i)&7]
	}
	return values
}
