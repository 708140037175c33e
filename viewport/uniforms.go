package viewport

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/stack"
	"patina/viewport/gpu"
)

func (p *pipeline) worldUniforms() gpu.Uniforms {
	stage := p.scene.stage()
	u := gpu.Uniforms{
		"eye":            p.scene.Camera.Eye(),
		"sun_direction":  stage.SunDirection(),
		"sun_color":      stage.Sun.Color.Scale(stage.Sun.Strength),
		"sun_power":      materials.SunPower(stage.Sun.Diameter),
		"ground_color":   stage.GroundLight(p.sky.light),
		"sky_map":        p.sky.levels.Filtered(gpu.Trilinear),
		"ambient_map":    p.sky.ambient.Filtered(gpu.Trilinear),
		"sky_rotation":   stage.SkyRotation(),
		"sky_skipped":    float32(p.sky.light.Levels.Skipped()),
		"team_primary":   stage.TeamPrimary,
		"team_secondary": stage.TeamSecondary,
		"flicker":        1 + stage.Flicker*torch(p.scene.Time),
		"detail_map":     p.noises.detail.Read(gpu.Sampling{Filter: gpu.Bilinear, Repeat: repeating}),
	}
	p.palette.addTo(u)
	if p.planeIsOn() {
		p.addBelowPlane(u)
	}
	return u
}

// torch is an intensity track between −1 and 1: a slow sway under a quick flutter, at rates that never line up.
func torch(seconds float32) float32 {
	t := 2 * math.Pi * float64(seconds)
	return float32(0.4*math.Sin(1.13*t) + 0.3*math.Sin(3.71*t) + 0.2*math.Sin(7.39*t) + 0.1*math.Sin(12.97*t))
}

func (p *pipeline) planeIsOn() bool {
	plane := p.scene.stage().Plane
	return plane.On && plane.Material >= 0 && plane.Material < len(p.scene.Composite.Materials)
}

func (p *pipeline) addBelowPlane(u gpu.Uniforms) {
	composite, plane := p.scene.Composite, p.scene.stage().Plane
	below := &composite.Document.Materials[plane.Material].Properties
	for _, t := range []materials.Texture{materials.AlbedoMap, materials.OpticsMap, materials.ReliefMap} {
		texture := p.textures.of(composite, stack.MaterialID(plane.Material), t)
		u["below_"+t.String()+"_map"] = texture.Read(p.sampling(t, below))
	}
	u["below_tiling"] = below.Tiling.Matrix()
	u["below_relief_tiling"] = below.ReliefTiling.Matrix()
	u["plane_noise"] = p.noises.forPlane(p.device, composite.PlaneNoise).Read(gpu.Sampling{Filter: gpu.Bilinear, Repeat: repeating})
	addPlane(u, plane.Plane)
	materials.Uniforms(u).AddConstants("below", &below.Constants)
}

func addPlane(u gpu.Uniforms, plane materials.Plane) {
	u["plane.normal"] = plane.UnitNormal()
	u["plane.height"] = plane.Height
	u["plane.offset"] = plane.Offset
	u["plane.size"] = plane.Size
}

// prepareParts works out the uniforms once for each pair of a material and an object.
func (p *pipeline) prepareParts() []part {
	composite := p.scene.Composite
	parts := make([]part, len(composite.Document.Parts))
	prepared := map[stack.Binding]part{}
	for i, binding := range composite.Document.Parts {
		if _, done := prepared[binding]; !done {
			prepared[binding] = p.preparePart(composite, binding)
		}
		parts[i] = prepared[binding]
		parts[i].index = i
		parts[i].mesh = p.geometry.meshes[i]
	}
	return parts
}

func (p *pipeline) preparePart(composite *stack.Composite, binding stack.Binding) part {
	m := &composite.Document.Materials[binding.Material].Properties
	u := gpu.Uniforms(m.Uniforms(shapeOf(composite.Document.Model).LongestSide()))
	delete(u, "clamped")   // the samplers clamp
	delete(u, "one_sided") // back faces are culled
	var uploads [materials.TextureCount]*upload
	for t := range materials.TextureCount {
		uploads[t] = p.textures.of(composite, binding.Sheet(t.UVSet()), t)
		u[t.String()+"_map"] = uploads[t].Read(p.sampling(t, m))
	}
	varies := func(c materials.Channel) bool { return composite.Palette == nil && uploads[c.Info().Texture].varies(c) }
	u["has_height"] = mgl32.Vec2{oneIf(varies(materials.ReliefHeight)), oneIf(varies(materials.Height))}
	u["is_glass"] = m.Shader == materials.Glass
	u["is_fire"] = m.Shader == materials.Fire
	return part{shader: m.Shader, oneSided: m.OneSided, hasHoles: varies(materials.Alpha) || varies(materials.ReliefAlpha), uniforms: u}
}

// sampling skips the filter for a texture that is flat on every sheet. To choose part
// by part would make a software driver compile the shader for each combination.
func (p *pipeline) sampling(t materials.Texture, m *materials.Properties) gpu.Sampling {
	sheets := p.scene.sheets(t.UVSet())
	if !slices.ContainsFunc(sheets, func(ts stack.Textures) bool { return ts[t].Width*ts[t].Height > 1 }) {
		return gpu.Sampling{Filter: gpu.Nearest}
	}
	s := gpu.Sampling{Filter: gpu.Trilinear, Sharp: true, Repeat: repeating}
	if t.UVSet() == materials.MaterialUV {
		s.Repeat = m.Wrap()
	}
	return s
}

func oneIf(on bool) float32 {
	if on {
		return 1
	}
	return 0
}
