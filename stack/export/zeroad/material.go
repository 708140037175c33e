package zeroad

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/presets"
	"patina/stack"
)

// Samplers names the shader's sampler for each texture.
var Samplers = [materials.TextureCount]string{
	materials.AlbedoMap: "baseTex", materials.OpticsMap: "opticsTex", materials.FormsMap: "formsTex", materials.LightMap: "lightTex",
	materials.ZonesMap: "zonesTex", materials.ColorMap: "colormapTex", materials.ReliefMap: "reliefTex",
}

// The samplers that every material shares.
const (
	DetailSampler = "detailTex"
	SkySampler    = "skyTex"
)

// IsSeeThrough reports whether a shader blends with what lies behind it, and so casts no shadow.
func IsSeeThrough(s materials.Shader) bool { return s == materials.Glass || s == materials.Fire }

// AddMaterial adds one material in one condition. The game has no values for each item, so they are the material's.
func (f Files) AddMaterial(name string, p materials.Properties, c presets.Condition, stage stack.Stage, place Placing) {
	flag := map[bool]float32{true: 1}
	if c.Dead {
		c.Glow = -1
	}
	uniforms := map[string][]float32{
		"condition":   {c.Wear, c.Grime, c.Dust, c.Glow},
		"constants":   {p.AgeingStrength, p.FilmMicrons, p.DetailGain, p.EmissionMax},
		"grime_color": p.GrimeColor[:], "dust_color": p.DustColor[:], "team_secondary": stage.TeamSecondary[:], "ground_albedo": stage.GroundColor[:],
		"clamped":      {flag[p.Clamp[0]], flag[p.Clamp[1]]},
		"one_sided":    {flag[p.OneSided]},
		"translucency": {p.Translucency},
		"wear_place":   {place.Origin[0], place.Origin[1], place.Origin[2], p.WearScale / place.Longest()},
	}
	for name, s := range map[string]materials.Swatch{"decayed": p.Decayed, "dead": p.Dead, "mottle": p.Mottle} {
		uniforms[name+"_color"] = []float32{s.Albedo[0], s.Albedo[1], s.Albedo[2], s.Cover}
		uniforms[name+"_optics"] = []float32{s.MSpec, s.Purity, s.Gloss, s.Smoothness}
	}
	for name, m := range map[string]mgl32.Mat3{"tiling": p.Tiling.Matrix(), "relief": p.ReliefTiling.Matrix()} {
		u, v := m.Row(0), m.Row(1)
		uniforms[name+"_u"], uniforms[name+"_v"] = u[:], v[:]
	}
	f.fill("art/materials/"+name, "material", map[string]any{
		"SeeThrough": IsSeeThrough(p.Shader), "Define": "PATINA_" + strings.ToUpper(string(p.Shader)),
		"Samplers": append(Samplers[:], DetailSampler, SkySampler), "Uniforms": uniforms,
	})
}
