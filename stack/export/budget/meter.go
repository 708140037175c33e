// Package budget shares out video memory among textures, by how much each would change the rendered model.
//
// A Meter shades some thousands of points of the surface, each from its own side, under its own sun and in
// one of the four conditions. Swapping in one texture as it might be stored, and shading again, gives that
// texture's error. Errors of different textures are taken to add up, and Choose finds their least sum.
package budget

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
)

const (
	// points are shared out by area, but every pair of a material and an object gets the fewest.
	points, fewestPoints = 32768, 1024
	// The model is mostly seen filling a screen of this height, and now and then from closer.
	screenHeight           = 1080
	closeUpShare, closeUps = 0.25, 3
	// spareWeight counts a material that no part uses, such as the blend plane's, as covering this share of the model.
	spareWeight = 0.25
	// dataWeight counts a stored value's own error a little, for what the shading leaves out, such as parallax.
	dataWeight = 0.002
)

// Meter measures errors on one composite.
type Meter struct {
	composite *stack.Composite
	// bySheet has the points that show each sheet.
	bySheet map[stack.SheetID][]*point
}

// Reading is a texture's filtered texel at each of the points that show it.
type Reading [][4]uint8

// NewMeter spreads points over the model. Every texture is neutral until SetReference gives it.
func NewMeter(c *stack.Composite) *Meter {
	m := &Meter{composite: c, bySheet: map[stack.SheetID][]*point{}}
	doc := c.Document
	random := rand.New(rand.NewPCG(1, 2))
	all := doc.FinestParts(func(stack.Binding) bool { return true })
	whole := raster.SurfaceArea(doc.Model, all)
	var bindings []stack.Binding
	for _, part := range all {
		if binding := doc.Parts[part]; !slices.Contains(bindings, binding) {
			bindings = append(bindings, binding)
			parts := doc.FinestParts(func(other stack.Binding) bool { return other == binding })
			share := raster.SurfaceArea(doc.Model, parts) / whole
			m.scatter(random, parts, binding.Material, share, max(int(share*points), fewestPoints))
		}
	}
	for material := range doc.Materials {
		if m.bySheet[stack.MaterialID(material)] == nil {
			m.scatter(random, all, material, spareWeight, fewestPoints)
		}
	}
	return m
}

func (m *Meter) scatter(random *rand.Rand, parts []int, material int, share float32, count int) {
	doc := m.composite.Document
	s := newShader(m.composite, material)
	pixel := s.bounds.Size().Len() / screenHeight
	for _, at := range raster.Scatter(doc.Model, parts, count) {
		p := s.newPoint(random, at)
		p.weight = share / float32(count)
		width := pixel
		if random.Float32() < closeUpShare {
			width /= closeUps
		}
		for set := range materials.UVSetCount {
			p.footprint[set] = width * uvPerMetre(doc.Model, at, set)
		}
		for _, id := range []stack.SheetID{stack.MaterialID(material), doc.Parts[at.Part].Sheet(materials.ObjectUV)} {
			m.bySheet[id] = append(m.bySheet[id], p)
		}
	}
}

func uvPerMetre(model *assets.Model, at assets.Point, set materials.UVSet) float32 {
	part := &model.Parts[at.Part]
	return textures.Sqrt(textures.Abs(part.UVArea(int(at.Triangle), int(set))) / max(part.Face(int(at.Triangle)).Len(), 1e-20))
}

// Read filters a mip chain as a graphics card would if it had only the levels from first on.
func (m *Meter) Read(id stack.SheetID, t materials.Texture, chain []*textures.Bytes, first int) Reading {
	tiling := mgl32.Ident3()
	wrap := [2]bool{true, true}
	if id.Set == materials.MaterialUV {
		properties := &m.composite.Document.Materials[id.Index].Properties
		tiling = properties.TilingOf(t).Matrix()
		wrap = properties.Wrap()
	}
	texelsPerUV := textures.Sqrt(textures.Abs(tiling.Det()) * float32(chain[0].Width*chain[0].Height))
	last := len(chain) - 1
	reading := make(Reading, len(m.bySheet[id]))
	for i, p := range m.bySheet[id] {
		uv := tiling.Mul3x1(p.uv[id.Set].Vec3(1))
		level := mgl32.Clamp(float32(math.Log2(float64(max(p.footprint[id.Set]*texelsPerUV, 1)))), float32(first), float32(last))
		finer := int(level)
		var sum textures.Color
		chain[finer].AddBilinear(&sum, 1-(level-float32(finer)), uv[0], uv[1], wrap[0], wrap[1])
		chain[min(finer+1, last)].AddBilinear(&sum, level-float32(finer), uv[0], uv[1], wrap[0], wrap[1])
		textures.Store(reading[i][:], []textures.Color{sum})
	}
	return reading
}

// SetReference gives a texture as it is with no loss.
func (m *Meter) SetReference(id stack.SheetID, t materials.Texture, reading Reading) {
	for i, p := range m.bySheet[id] {
		p.texels.Of[t] = reading[i]
	}
}

// Errors gives the mean squared change in the picture, from 0 to 1, that each of some readings of one
// texture would make. Once all the references are set, any goroutine may call it.
func (m *Meter) Errors(id stack.SheetID, t materials.Texture, readings []Reading) []float64 {
	errors := make([]float64, len(readings))
	for i, p := range m.bySheet[id] {
		texels := p.texels
		reference := p.shade(&texels)
		for r, reading := range readings {
			if reading[i] == p.texels.Of[t] {
				continue
			}
			texels.Of[t] = reading[i]
			squared := p.shade(&texels).Sub(reference).LenSqr() / 3
			for c, v := range reading[i] {
				miss := (float32(v) - float32(p.texels.Of[t][c])) / 255
				squared += dataWeight * miss * miss
			}
			if squared > 0 { // and so not NaN, as from a collapsed triangle
				errors[r] += float64(p.weight * squared)
			}
		}
	}
	return errors
}
