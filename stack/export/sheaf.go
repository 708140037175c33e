package export

import (
	"context"
	"encoding/binary"
	"image"
	"slices"

	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/textures"
)

// sheaf is all the textures of a surface, laid on one set of UVs at one size. A
// map in any condition is then a function of the texels at the same place.
type sheaf struct {
	textures.Grid
	// Textures are that size or 1×1. Relief is not read.
	stack.Textures
	// places has the index of a texel's translator in its first two bytes, then the
	// Y of its normal as sRGB, and its wear noise.
	places      *textures.Tiled
	translators []*translator
	// padding says which texels are on the surface. It is nil if all are.
	padding textures.Padding
}

func newSheaf(size textures.Grid) sheaf {
	s := sheaf{Grid: size, places: flat([4]uint8{})}
	for t := range materials.TextureCount {
		s.Textures[t] = flat(t.Neutral())
	}
	return s
}

func flat(texel [4]uint8) *textures.Tiled { return textures.Cut(textures.Solid(1, 1, texel)) }

// fits reports whether a texture can go into the sheaf as it is.
func (s *sheaf) fits(t *textures.Tiled) bool { return t.Grid == s.Grid || area(t.Grid) == 1 }

// spread gives a 1×1 texture the sheaf's size, with one tile for all.
func (s *sheaf) spread(t *textures.Tiled) *textures.Tiled {
	if t.Grid == s.Grid {
		return t
	}
	tile := (*textures.Tile)(textures.Solid(textures.TileSide, textures.TileSide, t.At(0, 0)).Pix)
	return &textures.Tiled{Grid: s.Grid, Tiles: slices.Repeat([]*textures.Tile{tile}, s.Count())}
}

// bake returns a padded map for each recipe. One that is the same everywhere is 1×1.
func (s sheaf) bake(ctx context.Context, c presets.Condition, recipes []recipe) ([]*textures.Bytes, error) {
	for t, texture := range s.Textures {
		s.Textures[t] = s.spread(texture)
	}
	s.places, s.translators = s.spread(s.places), slices.Clone(s.translators)
	for i, t := range s.translators {
		s.translators[i] = t.in(c)
	}
	var first [1]point
	s.translate(first[:], s.firstOnSurface())
	set := newMapSet(s.Grid, recipes, &first[0])
	textures.Parallel(s.Count(), func(tile int) {
		var points [textures.TileSide]point
		for r, y := s.Bounds(tile), 0; y < r.Dy() && ctx.Err() == nil; y++ {
			s.eachRun(r.Min.X, r.Max.X, r.Min.Y+y, func(at image.Point, length int) {
				s.translate(points[:length], at)
				set.store(at, points[:length])
			})
		}
	})
	maps := set.maps()
	for _, b := range maps {
		s.pad(b)
	}
	return maps, ctx.Err()
}

func (s *sheaf) pad(b *textures.Bytes) {
	if s.padding != nil && b.Grid() == s.Grid {
		textures.ApplyPadding(b, s.padding)
	}
}

func (s *sheaf) firstOnSurface() image.Point {
	if s.padding == nil {
		return image.Point{}
	}
	return image.Pt(int(s.padding[0])%s.Width, int(s.padding[0])/s.Width)
}

// eachRun visits the stretches of part of a row that are on the surface.
func (s *sheaf) eachRun(left, right, y int, visit func(at image.Point, length int)) {
	for x := left; x < right; x++ {
		start := x
		for i := y*s.Width + x; x < right && (s.padding == nil || int(s.padding[i]) == i); i++ {
			x++
		}
		if x > start {
			visit(image.Pt(start, y), x-start)
		}
	}
}

// translate works out a run of points within one tile.
func (s *sheaf) translate(points []point, at image.Point) {
	var rows [materials.TextureCount][]uint8
	for t := range rows {
		rows[t] = s.Textures[t].From(at.X, at.Y)
	}
	places := s.places.From(at.X, at.Y)
	var texels materials.Texels
	for x := range points {
		i, p := 4*x, &points[x]
		for t, row := range &rows {
			texels.Of[t] = [4]uint8(row[i:])
		}
		texels.Detail[3] = places[i+3]
		s.translators[binary.LittleEndian.Uint16(places[i:])].translate(p, &texels, textures.LinearOfByte[places[i+2]])
		form := &texels.Of[materials.FormsMap]
		p[normalX], p[normalY], p[normalYDown], p[normalZ], p[height] = form[0], form[1], -max(form[1], 1), form[2], form[3]
	}
}

// rearranged returns some components of one texture as an opaque, padded picture.
func (s *sheaf) rearranged(t materials.Texture, red, green, blue int) *textures.Bytes {
	b := s.Textures[t].Join()
	textures.Parallel(b.Height, func(y int) {
		for p := b.Row(y); len(p) >= 4; p = p[4:] {
			p[0], p[1], p[2], p[3] = p[red], p[green], p[blue], 255
		}
	})
	s.pad(b)
	return b
}
