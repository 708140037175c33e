package export

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
)

type padKey struct {
	id   stack.SheetID
	size textures.Grid
}

// pad fills the gaps between a sheet's UV islands. A material's texture may tile
// or serve other models too, so it is padded only if its gaps were left blank.
func (p *Plan) pad(id stack.SheetID, b *textures.Bytes) {
	if id.Set == materials.MaterialUV && !p.MayBeAtlas(id) {
		return
	}
	padding := p.Padding(p.islandsOwner(id), b.Grid())
	if padding != nil && (id.Set == materials.ObjectUV || gapsAreBlank(b, padding)) {
		textures.ApplyPadding(b, padding)
	}
}

// islandsOwner is the object that has the very same islands as a sheet, if there
// is one, so that a model with one UV set needs one padding.
func (p *Plan) islandsOwner(id stack.SheetID) stack.SheetID {
	if p.SharesUVs(id) {
		parts := p.Document.PartsOf(id)
		if object := p.Document.Parts[parts[0]].Sheet(materials.ObjectUV); slices.Equal(p.Document.PartsOf(object), parts) {
			return object
		}
	}
	return id
}

// SharesUVs reports whether a sheet is used, and only by parts whose two UV sets are the same.
func (p *Plan) SharesUVs(id stack.SheetID) bool {
	return p.everyVertex(id, func(v *assets.Vertex) bool { return v.UV[0] == v.UV[1] })
}

// Padding is that of a sheet's islands at some size. It is nil where they cover everything.
func (p *Plan) Padding(id stack.SheetID, size textures.Grid) textures.Padding {
	key := padKey{id, size}
	p.padMu.Lock()
	defer p.padMu.Unlock()
	if p.padKey != key {
		p.padKey = key
		p.padding = nil
		if covered := islandTexels(p.Document, key); slices.Contains(covered, false) {
			p.padding = textures.NewPadding(size.Width, size.Height, covered, textures.Everywhere)
		}
	}
	return p.padding
}

// islandTexels marks the texels whose centres lie on the surface. One that an
// island only grazes may hold the background in an artist's own picture, so it
// counts only on a sliver, where it has no better neighbour.
func islandTexels(doc *stack.Document, key padKey) []bool {
	const grazed, centred = 1, 2
	width, height := key.size.Width, key.size.Height
	set := int(key.id.Set)
	kinds := make([]uint8, width*height)
	raster.New(doc.Model, doc.PartsOf(key.id), set, width, height).Each(func(x, y int, at assets.Point) {
		kinds[y*width+x] = centred
		onEdge := min(at.B, at.C, 1-at.B-at.C) < 1e-5
		if onEdge && !isCentre(doc.Model.UVAt(at, set), key.size) {
			kinds[y*width+x] = grazed
		}
	})
	besideCentred := func(x, y int) bool {
		for row := max(y-1, 0); row < min(y+2, height); row++ {
			if slices.Contains(kinds[row*width+max(x-1, 0):row*width+min(x+2, width)], centred) {
				return true
			}
		}
		return false
	}
	covered := make([]bool, len(kinds))
	textures.Parallel(height, func(y int) {
		for x, kind := range kinds[y*width:][:width] {
			covered[y*width+x] = kind == centred || kind == grazed && !besideCentred(x, y)
		}
	})
	return covered
}

func isCentre(uv mgl32.Vec2, size textures.Grid) bool {
	offCentre := func(at float32, texels int) float64 {
		return math.Abs(math.Remainder(float64(at)*float64(texels)-0.5, 1))
	}
	return max(offCentre(uv[0], size.Width), offCentre(uv[1], size.Height)) < 0.01
}

// MayBeAtlas reports whether a material's textures lie once, as they are, on its UVs.
func (p *Plan) MayBeAtlas(id stack.SheetID) bool {
	const slack = 0.01
	m := &p.Document.Materials[id.Index]
	return m.Tiling.IsIdentity() && m.ReliefTiling.IsIdentity() && p.everyVertex(id, func(v *assets.Vertex) bool {
		uv := v.UV[materials.MaterialUV]
		return min(uv[0], uv[1]) > -slack && max(uv[0], uv[1]) < 1+slack
	})
}

// everyVertex reports whether some part uses a sheet, and a test holds all over those that do.
func (p *Plan) everyVertex(id stack.SheetID, test func(*assets.Vertex) bool) bool {
	parts := p.Document.PartsOf(id)
	for _, part := range parts {
		vertices := p.Document.Model.Parts[part].Vertices
		for i := range vertices {
			if !test(&vertices[i]) {
				return false
			}
		}
	}
	return parts != nil
}

// gapsAreBlank looks, in a sample of texels, for a channel in which one value
// fills most of the gaps, while the islands stray from it far more often.
func gapsAreBlank(b *textures.Bytes, padding textures.Padding) bool {
	const samples, tolerance = 1 << 14, 3
	var gaps, islands [4][256]int
	var inGaps, onIslands int
	for n := range min(samples, len(padding)) {
		const prime = 2654435761 // its multiples scatter, and never fall into step with a pattern
		i := int(uint64(n) * prime % uint64(len(padding)))
		counts, total := &gaps, &inGaps
		if int(padding[i]) == i {
			counts, total = &islands, &onIslands
		}
		*total++
		for c, v := range b.Pix[4*i:][:4] {
			counts[c][v]++
		}
	}
	share := func(counts *[256]int, about, total int) (sum float32) {
		for _, n := range counts[max(about-tolerance, 0):min(about+tolerance+1, 256)] {
			sum += float32(n) / float32(total)
		}
		return sum
	}
	for c := range gaps {
		blank := slices.Index(gaps[c][:], slices.Max(gaps[c][:]))
		blankInGaps := share(&gaps[c], blank, inGaps)
		blankOnIslands := share(&islands[c], blank, onIslands)
		if blankInGaps > 0.5 && 1-blankOnIslands > 2*(1-blankInGaps)+0.01 {
			return true
		}
	}
	return false
}
