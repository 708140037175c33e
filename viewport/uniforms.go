package viewport

import (
	"math"

	"patina/materials"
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
		"flicker":        1 + stage.Flicker*flickerAt(p.scene.Time),
		"detail_map":     p.noises.detail.Read(gpu.Sampling{Filter: gpu.Bilinear, Repeat: repeating}),
	}
	p.palette.addTo(u)
	if p.planeIsOn() {
		p.addBelowPlane(u)
	}
	return u
}

// flickerAt is an intensity track between −1 and 1: a slow sway under a quick flutter, at rates that never line up.
func flickerAt(seconds float32) float32 {
	t := 2 * math.Pi * float64(seconds)
	waves := 0.4*math.Sin(1.13*t) + 0.3*math.Sin(3.71*t) + 0.2*math.Sin(7.39*t) + 0.1*math.Sin(12.97*t)
	// Their sum seldom strays far from 0, which is too faint to see.
	return float32(math.Tanh(2 * waves))
}

// planeIsOn is false under a look, whose palette has no second material.
func (p *pipeline) planeIsOn() bool {
	plane := p.scene.stage().Plane
	return plane.On && p.scene.Look() == nil && plane.Material >= 0 && plane.Material < len(p.scene.Composite.Materials)
}

func (p *pipeline) glowsBelowPlane() bool { return p.planeIsOn() && p.scene.stage().Plane.Glows() }

func (p *pipeline) belowPlane() *materials.Properties {
	return &p.scene.Composite.Document.Materials[p.scene.stage().Plane.Material].Properties
}

func (p *pipeline) addBelowPlane(u gpu.Uniforms) {
	below := p.belowPlane()
	u["plane_noise"] = p.noises.forPlane().Read(gpu.Sampling{Filter: gpu.Bilinear, Repeat: repeating})
	if p.glowsBelowPlane() {
		glow := p.noises.glowOf(p.device, p.scene.stage().Plane)
		u["below_glow_map"] = glow.Read(gpu.Sampling{Filter: gpu.Trilinear, Repeat: below.Wrap()})
	}
	u["below_tiling"] = below.Tiling.Matrix()
	u["below_relief_tiling"] = below.ReliefTiling.Matrix()
	addPlane(u, p.scene.stage().Plane.Plane)
	materials.Uniforms(u).AddConstants("below", &below.Constants)
}

func addPlane(u gpu.Uniforms, plane materials.Plane) {
	u["plane.normal"] = plane.UnitNormal()
	u["plane.height"] = plane.Height
	u["plane.offset"] = plane.Offset
	u["plane.size"] = plane.Size
}
