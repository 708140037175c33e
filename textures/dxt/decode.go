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
			for x := 0; x < width; x, src = x+4, src[f.blockBytes():] {
				d.block(&t, src, f)
				t.store(img, x, y)
			}
		}
	})
	return img
}

func (t *texels) store(img *textures.Bytes, x, y int) {
	columns := min(4, img.Width-x)
	for row := range min(4, img.Height-y) {
		pix := img.Row(y + row)[4*x:]
		for i, texel := range t[4*row:][:columns] {
			*(*[4]uint8)(pix[4*i:]) = texel
		}
	}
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
	threeColors := mayCutOut && pack565(e.a) <= pack565(e.b)
	palette := [4][4]uint8{{alpha: 255}, {alpha: 255}, {alpha: 255}, {alpha: 255}}
	for c := range 3 {
		a, b := e.a[c], e.b[c]
		palette[0][c] = uint8(a)
		palette[1][c] = uint8(b)
		palette[2][c] = d.mix(a, b, 1, 3)
		palette[3][c] = d.mix(a, b, 2, 3)
		if threeColors {
			palette[2][c] = d.mix(a, b, 1, 2)
			palette[3] = [4]uint8{}
		}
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
