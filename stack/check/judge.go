package check

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/stack"
	"patina/textures"
)

// judge applies the rules to one sheet's texels. It is comparable, so it can key a cache.
type judge struct {
	set materials.UVSet
	// main is albedo or forms. A material has optics too.
	main, optics *textures.Tiled
	properties   materials.Properties
	placement    placement
	// everywhere holds the faults of the sheet as a whole.
	everywhere materials.Faults
}

func judgeOf(c *stack.Composite, id stack.SheetID, probes []probe) *judge {
	sheet := c.Of(id)
	if id.Set == materials.ObjectUV {
		j := &judge{set: id.Set, main: sheet[materials.FormsMap], placement: placement{mgl32.Ident3(), repeating}}
		j.everywhere = materials.SRGBNormal.If(leans(j.main, probes, j.place))
		return j
	}
	properties := c.Document.Materials[id.Index].Properties
	relief := place(&properties, materials.ReliefMap)
	onRelief := func(p probe) mgl32.Vec2 { return relief.of(p.uv[id.Set]) }
	return &judge{
		id.Set, sheet[materials.AlbedoMap], sheet[materials.OpticsMap], properties, place(&properties, materials.AlbedoMap),
		materials.SRGBRelief.If(leans(sheet[materials.ReliefMap], probes, onRelief)),
	}
}

// place finds a probe in the sheet's textures.
func (j *judge) place(p probe) mgl32.Vec2 { return j.placement.of(p.uv[j.set]) }

func (j *judge) at(uv mgl32.Vec2) materials.Faults {
	if j.set == materials.ObjectUV {
		return j.everywhere | materials.NormalFaults(read(j.main, uv))
	}
	return j.everywhere | j.properties.FaultsOf(read(j.main, uv), read(j.optics, uv))
}

func leans(normals *textures.Tiled, probes []probe, place func(probe) mgl32.Vec2) bool {
	var red, green float32
	for _, p := range probes {
		texel := read(normals, place(p))
		red, green = red+float32(texel[0]), green+float32(texel[1])
	}
	count := float32(len(probes))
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
