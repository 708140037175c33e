// Package metalrough bakes a stack into the maps of a metal/roughness shader, for the targets that cannot use ours.
//
// A TextureSet lays a surface's textures on one set of UVs: an Object's on the object UVs, or a Surface's
// or a tiling material's on the material UVs. Bake then works out every Quantity at each texel, and packs them as each Layout says.
package metalrough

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

// TextureSet is all the textures of a surface, laid on one set of UVs at one size. A
// map in any condition is then a function of the texels at the same place.
type TextureSet struct {
	textures.Grid
	// Materials are those that show on the surface.
	Materials []*Material

	set materials.UVSet
	// textures are that size or 1×1. Relief is not read.
	textures stack.Textures
	// attributes holds what else a texel's colour depends on, in the components below.
	attributes *textures.Tiled
	// noises holds what frays weathering.
	noises *textures.Tiled
	// padding says which texels are on the surface. It is nil if all are.
	padding textures.Padding
}

// The components of a texel's attributes.
const (
	materialIndex = 0 // two bytes, which index Materials
	upFacing      = 2 // the Y of the normal, as sRGB
	wearNoise     = 3
)

func newTextureSet(size textures.Grid) TextureSet {
	s := TextureSet{Grid: size, set: materials.ObjectUV, attributes: flat([4]uint8{}), noises: flat([4]uint8{128, 128, 128, 128})}
	for t := range materials.TextureCount {
		s.textures[t] = flat(t.Neutral())
	}
	return s
}

// shadedTextures lists those on one UV set that a TextureSet holds: all but relief, which is folded in or kept apart.
func shadedTextures(set materials.UVSet) []materials.Texture {
	return slices.DeleteFunc(set.Textures(), func(t materials.Texture) bool { return t == materials.ReliefMap })
}

func flat(texel [4]uint8) *textures.Tiled { return textures.Cut(textures.Solid(1, 1, texel)) }

func area(size textures.Grid) float32 { return float32(size.Width * size.Height) }

// fits reports whether a texture can go into the set as it is.
func (s *TextureSet) fits(t *textures.Tiled) bool { return t.Grid == s.Grid || t.IsFlat() }

// spread gives a 1×1 texture the set's size, with one tile for all.
func (s *TextureSet) spread(t *textures.Tiled) *textures.Tiled {
	if t.Grid == s.Grid {
		return t
	}
	tile := (*textures.Tile)(textures.Solid(textures.TileSide, textures.TileSide, t.At(0, 0)).Pix)
	return &textures.Tiled{Grid: s.Grid, Tiles: slices.Repeat([]*textures.Tile{tile}, s.Count())}
}

// Bake returns a padded map for each layout. One that is the same everywhere is 1×1.
func (s TextureSet) Bake(ctx context.Context, c presets.Condition, layouts []Layout) ([]*textures.Bytes, error) {
	for t, texture := range s.textures {
		s.textures[t] = s.spread(texture)
	}
	s.attributes = s.spread(s.attributes)
	s.noises = s.spread(s.noises)
	s.Materials = slices.Clone(s.Materials)
	for i, m := range s.Materials {
		s.Materials[i] = m.in(c)
	}
	var first [1]point
	s.convert(first[:], s.firstOnSurface())
	set := newMapSet(s.Grid, layouts, &first[0])
	textures.Parallel(s.Count(), func(tile int) {
		var points [textures.TileSide]point
		bounds := s.Bounds(tile)
		for y := bounds.Min.Y; y < bounds.Max.Y && ctx.Err() == nil; y++ {
			s.eachRun(bounds.Min.X, bounds.Max.X, y, func(at image.Point, length int) {
				s.convert(points[:length], at)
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

func (s *TextureSet) pad(b *textures.Bytes) {
	if s.padding != nil && b.Grid() == s.Grid {
		textures.ApplyPadding(b, s.padding)
	}
}

func (s *TextureSet) firstOnSurface() image.Point {
	if s.padding == nil {
		return image.Point{}
	}
	return image.Pt(int(s.padding[0])%s.Width, int(s.padding[0])/s.Width)
}

func (s *TextureSet) isOnSurface(x, y int) bool {
	i := y*s.Width + x
	return s.padding == nil || int(s.padding[i]) == i
}

// eachRun visits the stretches of part of a row that are on the surface.
func (s *TextureSet) eachRun(left, right, y int, visit func(at image.Point, length int)) {
	for x := left; x < right; x++ {
		start := x
		for x < right && s.isOnSurface(x, y) {
			x++
		}
		if x > start {
			visit(image.Pt(start, y), x-start)
		}
	}
}

// convert works out a run of points within one tile.
func (s *TextureSet) convert(points []point, at image.Point) {
	var rows [materials.TextureCount][]uint8
	for t := range rows {
		rows[t] = s.textures[t].From(at.X, at.Y)
	}
	attributeRow := s.attributes.From(at.X, at.Y)
	var texels materials.Texels
	for x := range points {
		i, p := 4*x, &points[x]
		attributes := (*[4]uint8)(attributeRow[i:])
		for t := range rows {
			texels.Of[t] = [4]uint8(rows[t][i:])
		}
		texels.Detail[3] = attributes[wearNoise]
		material := s.Materials[binary.LittleEndian.Uint16(attributes[materialIndex:])]
		up := textures.LinearOfByte[attributes[upFacing]]
		decayed := materials.Weathered{Bare: 1}
		if material.weathering == nil || material.condition.IsPristine() {
			decayed.Surface = material.SurfaceAt(&texels, material.Team, material.condition, up)
		} else {
			decayed = s.weather(material, &texels, at.X+x, at.Y, up)
		}
		material.convert(p, &texels, &decayed.Surface, decayed.Bare)

		forms := &texels.Of[materials.FormsMap]
		p[NormalX], p[NormalY], p[NormalZ], p[Height] = forms[0], forms[1], forms[2], forms[3]
		p[NormalYDown] = -max(forms[1], 1) // as textures.FlipGreen does
	}
}

// Swizzled returns some components of one texture as an opaque, padded picture.
func (s *TextureSet) Swizzled(t materials.Texture, red, green, blue int) *textures.Bytes {
	b := s.textures[t].Join()
	textures.Parallel(b.Height, func(y int) {
		for p := b.Row(y); len(p) >= 4; p = p[4:] {
			p[0], p[1], p[2], p[3] = p[red], p[green], p[blue], 255
		}
	})
	s.pad(b)
	return b
}
