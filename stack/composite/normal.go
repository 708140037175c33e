package composite

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/materials/layers"
	"patina/textures"
)

// Normals stay in their stored form between steps, so that one which nothing
// touches comes out exactly as it went in. Level is 128 and not 127.5, or a
// flat map would lean further with each step that scaled or added it.
const level = 128.0 / 255

func (v value) normal(i int) (x, y, z float32) {
	return 2 * (v[0][i] - level), 2 * (v[1][i] - level), 2*v[2][i] - 1
}

// setNormal stores the direction of a vector of any length.
func (v value) setNormal(i int, x, y, z float32) {
	length := textures.Sqrt(x*x + y*y + z*z)
	if length < 1e-6 {
		x, y, z, length = 0, 0, 1, 1
	}
	half := 0.5 / length
	v[0][i], v[1][i], v[2][i] = x*half+level, y*half+level, z*half+0.5
}

func (b *bench) normalise(v value) {
	for i := range b.count {
		x, y, z := v.normal(i)
		v.setNormal(i, x, y, z)
	}
}

func (b *bench) normaliseWhereMixed(v value, weight *plane) {
	for i, w := range b.of(weight) {
		if w > 0 && w < 1 {
			x, y, z := v.normal(i)
			v.setNormal(i, x, y, z)
		}
	}
}

// tilt turns each detail normal as the base normal is turned from flat: reoriented
// normal mapping (Barré-Brisebois and Hill, "Blending in Detail", 2012).
func (b *bench) tilt(detail, base value) {
	for i := range b.count {
		tx, ty, tz := base.normal(i)
		ux, uy, uz := detail.normal(i)
		length := textures.Sqrt(tx*tx + ty*ty + tz*tz)
		tz += length
		along := (tz*uz - tx*ux - ty*uy) / max(tz*length, 1e-6)
		detail.setNormal(i, tx*along+ux, ty*along+uy, tz*along-uz)
	}
}

// orient wraps the reader of a normal map so that it is green-up, scaled by
// its strength and turned with its placement.
func orient(read reader, in input, place mgl32.Mat3) reader {
	// Green points up the picture and V points down it, hence the signs.
	u, v := mgl32.Vec2{place[0], -place[1]}.Normalize(), mgl32.Vec2{-place[3], place[4]}.Normalize()
	if in.Encoding == layers.GreenDown {
		u[1], v[1] = -u[1], -v[1]
	}
	u, v = u.Mul(strength(in)), v.Mul(strength(in))
	if u == (mgl32.Vec2{1, 0}) && v == (mgl32.Vec2{0, 1}) && in.Encoding != layers.TwoComponent {
		return read
	}
	return func(b *bench, into value) *plane {
		read(b, into)
		for i := range b.count {
			x, y, z := into.normal(i)
			if in.Encoding == layers.TwoComponent {
				z = textures.Sqrt(max(1-x*x-y*y, 0))
			}
			into.setNormal(i, u[0]*x+u[1]*y, v[0]*x+v[1]*y, z)
		}
		return nil
	}
}

// slopes makes normals from a height, by central differences taken before
// anything is rounded so that a gentle 16-bit ramp has no bands.
func (c compiler) slopes(in input, place mgl32.Mat3) reader {
	const depth = 0.01 // of black under white, in widths of the picture
	source := c.raster(in, place, false)
	width, height := source.Size()
	repeatU, repeatV := footprint(place)
	// A step shorter than half a texel of a magnified picture would show its facets.
	du := max(1/float32(c.frame.Width), 0.5/(float32(width)*repeatU))
	dv := max(1/float32(c.frame.Height), 0.5/(float32(height)*repeatV))
	var heights [4]reader
	for i, by := range [4][2]float32{{-du, 0}, {du, 0}, {0, -dv}, {0, dv}} {
		heights[i] = c.sampled(in, source, place.Mul3(mgl32.Translate2D(by[0], by[1])), 1)
	}
	rise := depth * strength(in) / repeatU
	perU, perV := rise/(2*du), rise/(2*dv)*float32(c.frame.Width)/float32(c.frame.Height)
	return func(b *bench, into value) *plane {
		defer b.rewind(b.used)
		h := b.take(len(heights))
		for i, read := range heights {
			read(b, h[i:i+1])
		}
		for i := range b.count {
			into.setNormal(i, (h[0][i]-h[1][i])*perU, (h[3][i]-h[2][i])*perV, 1)
		}
		return nil
	}
}

func strength(in input) float32 {
	if in.Strength == 0 {
		return 1
	}
	return in.Strength
}
