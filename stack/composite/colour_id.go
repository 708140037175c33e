package composite

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials/layers"
	"patina/textures"
)

// idMap is a picture of flat colour codes. Paint programs soften the edges
// between them, and a mix of two codes can look like a third, so a texel counts
// as a code only in a patch of it. The rest are shared between the codes nearby.
type idMap struct {
	*textures.Bytes
	codes   []mgl32.Vec3
	code    int
	beneath []int
}

// codeMask returns the share of each texel that was painted with one code.
func codeMask(s layers.Source) *textures.Grey16 {
	m := idMap{Bytes: textures.Convert[uint8](s.Picture.Image), code: s.Code, beneath: s.Beneath}
	for _, c := range s.Codes {
		srgb := c.SRGB()
		m.codes = append(m.codes, mgl32.Vec3{float32(srgb[0]), float32(srgb[1]), float32(srgb[2])})
	}
	labels := m.patches(m.labels())
	out := textures.NewGrey16(m.Width, m.Height)
	textures.Bands(m.Height, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			for x := range m.Width {
				if label := int(labels[y*m.Width+x]); label == m.code {
					out.Row(y)[x] = 65535
				} else if label < 0 {
					out.Row(y)[x] = textures.Quantize[uint16](m.share(labels, x, y))
				}
			}
		}
	})
	return out
}

func (m idMap) colour(x, y int) mgl32.Vec3 {
	texel := m.At(x, y)
	return mgl32.Vec3{float32(texel[0]), float32(texel[1]), float32(texel[2])}
}

func (m idMap) nearest(colour mgl32.Vec3) (code int, distance float32) {
	distance = mgl32.InfPos
	for i, c := range m.codes {
		if d := c.Sub(colour).LenSqr(); d < distance {
			code, distance = i, d
		}
	}
	return code, textures.Sqrt(distance)
}

// labels gives each texel the code that it matches, or −1.
func (m idMap) labels() []int16 {
	labels := make([]int16, m.Width*m.Height)
	textures.Bands(m.Height, func(top, bottom int) {
		for i := top * m.Width; i < bottom*m.Width; i++ {
			code, distance := m.nearest(m.colour(i, 0))
			labels[i] = int16(code)
			if distance > layers.CodeTolerance {
				labels[i] = -1
			}
		}
	})
	return labels
}

// patches keeps only the labels that fill some 2×2 square.
func (m idMap) patches(labels []int16) []int16 {
	kept := slices.Repeat([]int16{-1}, len(labels))
	for y := range m.Height - 1 {
		for i := y * m.Width; i < (y+1)*m.Width-1; i++ {
			if l, below := labels[i], i+m.Width; l >= 0 && [3]int16{labels[i+1], labels[below], labels[below+1]} == [3]int16{l, l, l} {
				kept[i], kept[i+1], kept[below], kept[below+1] = l, l, l, l
			}
		}
	}
	return kept
}

// share explains a texel as a mix of two nearby codes or, failing that, as the code nearest in colour.
func (m idMap) share(labels []int16, x, y int) (share float32) {
	const radius = 3
	nearby := make([]int, 0, 8)
	for v := max(y-radius, 0); v <= min(y+radius, m.Height-1); v++ {
		for u := max(x-radius, 0); u <= min(x+radius, m.Width-1); u++ {
			if l := int(labels[v*m.Width+u]); l >= 0 && !slices.Contains(nearby, l) {
				nearby = append(nearby, l)
			}
		}
	}
	colour := m.colour(x, y)
	is := func(label int) float32 {
		if label == m.code {
			return 1
		}
		return 0
	}
	alone, miss := m.nearest(colour)
	// A mix is believed unless a code from further off fits much better, as on a thin line.
	share = is(alone)
	miss += 3 * layers.CodeTolerance
	for n, a := range nearby {
		for _, b := range nearby[n:] {
			from, span := colour.Sub(m.codes[a]), m.codes[b].Sub(m.codes[a])
			t := textures.Saturate(from.Dot(span) / span.LenSqr())
			if d := from.Sub(span.Mul(t)).Len(); d < miss {
				share = textures.Mix(is(a), is(b), t)
				miss = d
				if share > 0 && (slices.Contains(m.beneath, a) || slices.Contains(m.beneath, b)) {
					share = 1
				}
			}
		}
	}
	return share
}
