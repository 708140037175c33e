package composite

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/materials/layers"
	"patina/textures"
	"patina/textures/vector"
)

// Normals stay in their stored form between steps, so that one which nothing touches comes out exactly as it went in.
//
// Flat is 128 here as everywhere. But what a layer gives is part of the project format, which fixes the scale at a half
// and blue's zero at the middle. textures.DecodeNormal would move steep normals in saved projects by up to two levels.
var storedZero = [3]float32{textures.NormalZero, textures.NormalZero, 0.5}

// unpack turns stored normals into vectors.
func (b *bench) unpack(v value) {
	for component, p := range v {
		vector.Stretch(b.of(p), 2, -2*storedZero[component])
	}
}

// pack stores the directions of vectors of any length.
func (b *bench) pack(v value) {
	vector.Normalize(b.of(v[0]), b.of(v[1]), b.of(v[2]))
	for component, p := range v {
		vector.Stretch(b.of(p), 0.5, storedZero[component])
	}
}

func (b *bench) normalise(v value) {
	b.unpack(v)
	b.pack(v)
}

// copyOf lends a copy of a value, as take does.
func (b *bench) copyOf(v value) value {
	copied := b.take(len(v))
	for component, p := range v {
		*copied[component] = *p
	}
	return copied
}

func (b *bench) normaliseWhereMixed(v value, weight *plane) {
	defer b.rewind(b.used)
	unit := b.copyOf(v)
	b.normalise(unit)
	for i, w := range b.of(weight) {
		if w > 0 && w < 1 {
			v[0][i], v[1][i], v[2][i] = unit[0][i], unit[1][i], unit[2][i]
		}
	}
}

// tilt turns each detail normal as the base normal is turned from flat.
func (b *bench) tilt(detail, base value) {
	defer b.rewind(b.used)
	base = b.copyOf(base)
	b.unpack(base)
	b.unpack(detail)
	tx, ty, tz, ux, uy, uz := base[0], base[1], base[2], detail[0], detail[1], detail[2]
	vector.Normalize(b.of(tx), b.of(ty), b.of(tz))
	for i := range b.of(tx) {
		n := textures.Reorient(textures.Normal{X: tx[i], Y: ty[i], Z: tz[i]}, textures.Normal{X: ux[i], Y: uy[i], Z: uz[i]})
		ux[i], uy[i], uz[i] = n.X, n.Y, n.Z
	}
	b.pack(detail)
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
		b.unpack(into)
		xs, ys, zs := into[0], into[1], into[2]
		for i, x := range b.of(xs) {
			y := ys[i]
			if xs[i], ys[i] = u[0]*x+u[1]*y, v[0]*x+v[1]*y; in.Encoding == layers.TwoComponent {
				zs[i] = textures.ImpliedZ(x, y)
			}
		}
		b.pack(into)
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
		xs, ys, left, right, above, below := into[0], into[1], h[0], h[1], h[2], h[3]
		for i := range b.of(xs) {
			xs[i], ys[i] = (left[i]-right[i])*perU, (below[i]-above[i])*perV
		}
		b.fill(into[2], 1)
		b.pack(into)
		return nil
	}
}

func strength(in input) float32 {
	if in.Strength == 0 {
		return 1
	}
	return in.Strength
}
