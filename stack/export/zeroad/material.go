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
	if c.Dead {
		c.Glow = -1
	}
	u := p.Uniforms(place.Longest())
	u["condition"] = mgl32.Vec4{c.Wear, c.Grime, c.Dust, c.Glow}
	u["team_secondary"] = stage.TeamSecondary
	u["ground_albedo"] = stage.GroundColor
	delete(u, "parallax_depth") // the shader has no parallax
	uniforms := u.Vectors()
	uniforms["model_origin"] = place.Origin[:]
	f.fill("art/materials/"+name, "material", map[string]any{
		"SeeThrough": IsSeeThrough(p.Shader), "Define": "PATINA_" + strings.ToUpper(string(p.Shader)),
		"Samplers": append(Samplers[:], DetailSampler, SkySampler), "Uniforms": uniforms,
	})
}
