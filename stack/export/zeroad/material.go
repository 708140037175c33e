package zeroad

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/presets"
	"patina/stack"
)

// samplerOf names the shader's sampler for a texture.
func samplerOf(t materials.Texture) string {
	if t == materials.AlbedoMap {
		return "baseTex" // the game's own name for it
	}
	return t.String() + "Tex"
}

// The samplers that every material shares.
const (
	detailSampler = "detailTex"
	skySampler    = "skyTex"
)

// isSeeThrough reports whether a shader blends with what lies behind it, and so casts no shadow.
func isSeeThrough(s materials.Shader) bool { return s == materials.Glass || s == materials.Fire }

// addMaterial adds one material in one condition. The game has no values for each item, so they are the material's.
func (f Files) addMaterial(name string, p materials.Properties, c presets.Condition, stage stack.Stage, place Placing) {
	if c.Dead {
		c.Glow = -1
	}
	u := p.Uniforms(place.Longest())
	u["condition"] = mgl32.Vec4{c.Wear, c.Grime, c.Dust, c.Glow}
	u["team_secondary"] = stage.TeamSecondary
	u["ground_albedo"] = stage.GroundColor
	delete(u, "parallax_depth") // the shader has no parallax
	delete(u, "sparkle")
	uniforms := u.Vectors()
	uniforms["model_origin"] = place.Origin[:]
	var samplers []string
	for t := range materials.TextureCount {
		samplers = append(samplers, samplerOf(t))
	}
	f.fill("art/materials/"+name, "material", map[string]any{
		"SeeThrough": isSeeThrough(p.Shader), "Define": "PATINA_" + strings.ToUpper(string(p.Shader)),
		"Samplers": append(samplers, detailSampler, skySampler), "Uniforms": uniforms,
	})
}
