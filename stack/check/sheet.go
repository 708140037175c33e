package check

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// checkedSheet applies the rules to one sheet's texels. It is comparable, so it can key a cache.
type checkedSheet struct {
	set materials.UVSet
	// main is albedo or forms. A material has optics too.
	main, optics *textures.Tiled
	properties   materials.Properties
	placement    placement
	// missed is where an object's high-poly bake found nothing, or nil.
	missed *layers.Picture
	// everywhere holds the faults of the sheet as a whole.
	everywhere materials.Faults
}

func newCheckedSheet(c *stack.Composite, id stack.SheetID, samples []sample) *checkedSheet {
	sheet := c.Of(id)
	if id.Set == materials.ObjectUV {
		s := &checkedSheet{set: id.Set, main: sheet[materials.FormsMap], placement: placement{mgl32.Ident3(), repeating}}
		s.everywhere = materials.SRGBNormal.If(looksLikeSRGB(s.main, samples, s.place))
		s.missed = c.Document.Sheet(id).Maps[layers.MissedMap]
		return s
	}
	properties := c.Document.Materials[id.Index].Properties
	relief := place(&properties, materials.ReliefMap)
	onRelief := func(p sample) mgl32.Vec2 { return relief.of(p.uv[id.Set]) }
	return &checkedSheet{
		set:        id.Set,
		main:       sheet[materials.AlbedoMap],
		optics:     sheet[materials.OpticsMap],
		properties: properties,
		placement:  place(&properties, materials.AlbedoMap),
		everywhere: materials.SRGBRelief.If(looksLikeSRGB(sheet[materials.ReliefMap], samples, onRelief)),
	}
}

// place finds a sample in the sheet's textures.
func (s *checkedSheet) place(p sample) mgl32.Vec2 { return s.placement.of(p.uv[s.set]) }

func (s *checkedSheet) at(uv mgl32.Vec2) materials.Faults {
	if s.set == materials.ObjectUV {
		return s.everywhere | materials.NormalFaults(read(s.main, uv)) | materials.MissedRays.If(s.missedAt(uv))
	}
	return s.everywhere | s.properties.FaultsOf(read(s.main, uv), read(s.optics, uv))
}

func (s *checkedSheet) missedAt(uv mgl32.Vec2) bool {
	if s.missed == nil {
		return false
	}
	var grid textures.Grid
	var texel [1]textures.Color
	grid.Width, grid.Height = s.missed.Image.Size()
	x, y := grid.TexelAt(uv, repeating)
	s.missed.Image.ReadRow(texel[:], x, y)
	return texel[0][0] > 0.5
}

// looksLikeSRGB reports whether a normal map is tilted on average, as one that was saved as sRGB is.
func looksLikeSRGB(normals *textures.Tiled, samples []sample, place func(sample) mgl32.Vec2) bool {
	var red, green float32
	for _, p := range samples {
		texel := read(normals, place(p))
		red, green = red+float32(texel[0]), green+float32(texel[1])
	}
	count := float32(len(samples))
	return count > 0 && materials.LeansLikeSRGB(red/count, green/count)
}

// placement takes a model's UVs to a place in a texture, as the shader does.
type placement struct {
	matrix mgl32.Mat3
	wrap   [2]bool
}

func place(p *materials.Properties, t materials.Texture) placement {
	return placement{p.TilingOf(t).Matrix(), p.Wrap()}
}

func (p placement) of(uv mgl32.Vec2) mgl32.Vec2 {
	uv = p.matrix.Mul3x1(uv.Vec3(1)).Vec2()
	for axis, wraps := range p.wrap {
		if wraps {
			uv[axis] -= float32(math.Floor(float64(uv[axis])))
		}
	}
	return uv
}

var repeating = [2]bool{true, true}

func read(t *textures.Tiled, uv mgl32.Vec2) [4]uint8 { return t.Nearest(uv, [2]bool{}) }
