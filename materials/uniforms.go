package materials

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// Uniforms are a shader's inputs, by their names in the viewport's GLSL, where a dot goes into a struct.
// A value is a float32, an RGB, an mgl32.Vec2, an mgl32.Vec4, or an mgl32.Mat3 that transforms UVs.
type Uniforms map[string]any

// Uniforms is the one table of what the viewport and the exported shaders take from a material.
// A new row must be read by the viewport and by package live, or named as left out: their tests check.
// The wear noise is sized to the model, whose longest side is in the shader's own units.
func (p *Properties) Uniforms(longestSide float32) Uniforms {
	u := Uniforms{
		"tiling":         p.Tiling.Matrix(),
		"relief_tiling":  p.ReliefTiling.Matrix(),
		"clamped":        mgl32.Vec2{textures.OneIf(p.Clamp[0]), textures.OneIf(p.Clamp[1])},
		"one_sided":      textures.OneIf(p.OneSided),
		"parallax_depth": p.ParallaxDepth,
		"wear_scale":     p.WearScale / longestSide,
		"translucency":   p.Translucency,
		"sparkle":        p.Sparkle,
		"flames":         p.Flames,
	}
	u.AddConstants("material", &p.Constants)
	return u
}

// AddConstants fills the shader's Constants struct of that name.
func (u Uniforms) AddConstants(name string, c *Constants) {
	u[name+".ageing_strength"] = c.AgeingStrength
	u[name+".film_microns"] = c.FilmMicrons
	u[name+".detail_gain"] = c.DetailGain
	u[name+".emission_max"] = c.EmissionMax
	u[name+".grime_color"] = c.GrimeColor
	u[name+".dust_color"] = c.DustColor
	u.AddSwatch(name+".decayed", c.Decayed)
	u.AddSwatch(name+".dead", c.Dead)
	u.AddSwatch(name+".mottle", c.Mottle)
}

// AddSwatch fills the shader's Swatch struct of that name.
func (u Uniforms) AddSwatch(name string, s Swatch) {
	u[name+".color"] = mgl32.Vec3(s.Albedo).Vec4(s.Cover)
	u[name+".optics"] = mgl32.Vec4{s.MSpec, s.Purity, s.Gloss, s.Smoothness}
}

// Vectors spells the uniforms for an engine whose materials hold neither structs nor matrices.
// Dots become underscores, and a swatch's colour and cover are its albedo, as in "material_decayed_albedo".
// A matrix becomes its first two rows, whose names end in "_u" and "_v".
func (u Uniforms) Vectors() map[string][]float32 {
	vectors := map[string][]float32{}
	for path, value := range u {
		name := strings.NewReplacer(".color", "_albedo", ".", "_").Replace(path)
		switch v := value.(type) {
		case float32:
			vectors[name] = []float32{v}
		case RGB:
			vectors[name] = v[:]
		case mgl32.Vec2:
			vectors[name] = v[:]
		case mgl32.Vec4:
			vectors[name] = v[:]
		case mgl32.Mat3:
			rowU, rowV := v.Row(0), v.Row(1)
			vectors[name+"_u"] = rowU[:]
			vectors[name+"_v"] = rowV[:]
		default:
			panic("materials: the uniform " + path + " is of a type that exported shaders cannot take")
		}
	}
	return vectors
}
