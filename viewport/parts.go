package viewport

import (
	"slices"

	"patina/materials"
	"patina/viewport/gpu"
)

// part is one of the model's, ready to draw.
type part struct {
	index    int
	mesh     *gpu.Mesh
	shader   materials.Shader
	hasHoles bool
	oneSided bool
	sparkles bool
	// weathered is false for flat decay, and wherever nothing has decayed.
	weathered bool
	// pristine and plain choose shaders that leave out what would change nothing: decay, and then height, zones and the colormap too.
	pristine, plain bool
	uniforms        gpu.Uniforms
}

func (pt part) isLeaves() bool { return pt.shader == materials.Leaves }
func (pt part) isGlass() bool  { return pt.shader == materials.Glass }
func (pt part) isFire() bool   { return pt.shader == materials.Fire }

// hides reports whether a part blocks the eye and the sun. Every part does when it is being inspected.
func (p *pipeline) hides(pt part) bool {
	return !pt.isGlass() && !pt.isFire() || p.scene.View.Mode != Shaded
}

// drawDepth lays down the depth of all that hides what is behind it, less its holes.
// It is drawn for the eye, unless the sun's uniforms are given.
func (p *pipeline) drawDepth(s side, sun gpu.Uniforms) {
	showsHoles := p.scene.View.Mode == OneChannel && p.scene.View.Channel.Info().Kind == materials.Cutout
	for _, pt := range s.parts {
		switch {
		case !p.hides(pt):
			continue
		case pt.hasHoles && !showsHoles:
			p.programs.pass("model", "cutout").Use(p.world, pt.uniforms, sun)
		default:
			p.programs.pass("model", "depth").Use(p.world, sun)
		}
		gpu.State{Blend: gpu.Keep, Depth: gpu.WriteDepth, FrontOnly: pt.oneSided && sun == nil}.Set()
		pt.mesh.Draw()
	}
}

// surfaceProgram is a shader that works out a part's surface from its textures.
func (p *pipeline) surfaceProgram(fragment string, pt part, switches ...string) *gpu.Program {
	return p.programs.surface(fragment, slices.Concat(
		switches,
		switchIf(p.planeIsOn(), "PLANE"),
		switchIf(p.planeIsOn() && p.scene.stage().Plane.Wet, "WET"),
		switchIf(p.glowsBelowPlane(), "BELOW_GLOW"),
		switchIf(p.scene.Look() != nil, "PALETTE"),
		switchIf(pt.pristine, "PRISTINE"),
		switchIf(pt.plain, "PLAIN"),
		switchIf(pt.weathered, "WEATHERED"))...)
}

func (p *pipeline) sunIsWide() bool { return p.scene.stage().Sun.Diameter > smallSun }

func (p *pipeline) shade(program *gpu.Program, pt part, state gpu.State, more ...gpu.Uniforms) {
	state.FrontOnly = state.FrontOnly || pt.oneSided
	state.Set()
	program.Use(append(more, pt.uniforms)...)
	pt.mesh.Draw()
	p.device.Stats.PartDraws++
}

// drawOpaque shades the parts that the depth pass has drawn, with no blending.
func (p *pipeline) drawOpaque(s side) {
	obscured := p.scene.stage().Obscurance
	// The plane leaves one sampler, and the tint of glass has the last claim on it.
	tinted := !p.planeIsOn() || !obscured && !p.glowsBelowPlane()
	switches := append(p.shadowSwitches(p.sunIsWide(), tinted), switchIf(obscured, "OBSCURANCE")...)
	var last *gpu.Program
	for _, pt := range s.parts {
		if !p.hides(pt) {
			continue
		}
		fragment := "solid"
		if pt.isLeaves() {
			fragment = "leaves"
		}
		program := p.surfaceProgram(fragment, pt, slices.Concat(switches, switchIf(pt.sparkles, "SPARKLE"))...)
		if program != last {
			program.Use(p.world)
			last = program
		}
		p.shade(program, pt, gpu.State{Depth: gpu.MatchDepth})
	}
}
