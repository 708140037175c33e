package metalrough

import (
	"bytes"
	"image"
	"sync"

	"patina/textures"
	"patina/textures/mips"
)

// mapSet is some maps of one size that are filled together, a run within a tile at a time.
type mapSet []*sparseMap

// sparseMap takes no room until a texel differs from the first, and in many maps none does.
type sparseMap struct {
	Layout
	// first is one row of a tile.
	first  *textures.Bytes
	whole  func() *textures.Bytes
	varies bool
}

func newMapSet(size textures.Grid, layouts []Layout, first *point) (s mapSet) {
	for _, l := range layouts {
		var texel [4]uint8
		l.pack(texel[:], []point{*first})
		m := &sparseMap{Layout: l, first: textures.Solid(textures.TileSide, 1, texel)}
		m.whole = sync.OnceValue(func() *textures.Bytes {
			m.varies = true
			return textures.Solid(size.Width, size.Height, texel)
		})
		s = append(s, m)
	}
	return s
}

func (s mapSet) store(at image.Point, points []point) {
	run := make([]uint8, 4*textures.TileSide)[:4*len(points)]
	for _, m := range s {
		m.pack(run, points)
		if !bytes.HasPrefix(m.first.Pix, run) {
			copy(m.whole().Row(at.Y)[4*at.X:], run)
		}
	}
}

func (s mapSet) maps() (maps []*textures.Bytes) {
	for _, m := range s {
		if m.varies {
			maps = append(maps, m.whole())
		} else {
			maps = append(maps, textures.Solid(1, 1, *m.first.At(0, 0)))
		}
	}
	return maps
}

// IsFlat reports whether every texel is the same.
func IsFlat(b *textures.Bytes) bool { return bytes.Equal(b.Pix[4:], b.Pix[:len(b.Pix)-4]) }

// AtSize undoes the shrinking of a flat map.
func AtSize(b *textures.Bytes, size textures.Grid) *textures.Bytes {
	return mips.Resize(b, size.Width, size.Height, mips.Rules{}, [2]bool{})
}

// HasHoles reports whether any alpha fails a cut-out's test.
func HasHoles(b *textures.Bytes) bool {
	for i := 3; i < len(b.Pix); i += 4 {
		if b.Pix[i] < 128 {
			return true
		}
	}
	return false
}

// NormalMapOf turns a relief into a plain normal map, in place. Its alpha is opaque, or the height.
func NormalMapOf(relief *textures.Bytes, keepHeight bool) *textures.Bytes {
	textures.Parallel(relief.Height, func(y int) {
		for p := relief.Row(y); len(p) >= 4; p = p[4:] {
			p[3] = 255
			if keepHeight {
				p[3] = p[2]
			}
			textures.SetNormal(p, textures.NormalAt(p).WithImpliedZ())
		}
	})
	return relief
}
