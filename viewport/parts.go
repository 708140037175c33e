package viewport

import (
	"cmp"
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
	// weathered is false for flat decay, and wherever nothing has decayed.
	weathered bool
	uniforms  gpu.Uniforms
}

func (pt part) isSolid() bool {
	return pt.shader != materials.Glass && pt.shader != materials.Leaves && pt.shader != materials.Fire
}

func (pt part) isLeaves() bool { return pt.shader == materials.Leaves }

// hides reports whether a part blocks the eye and the sun. Every part does when it is being inspected.
func (p *pipeline) hides(pt part) bool {
	return pt.isSolid() || pt.isLeaves() || p.scene.View.Mode != Shaded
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
			p.program("model", "cutout").Use(p.world, pt.uniforms, sun)
		default:
			p.program("model", "depth").Use(p.world, sun)
		}
		gpu.State{Blend: gpu.Keep, Depth: gpu.WriteDepth, FrontOnly: pt.oneSided && sun == nil}.Set()
		pt.mesh.Draw()
	}
}

func (p *pipeline) shadingProgram(fragment string, weathered bool) *gpu.Program {
	stage := p.scene.stage()
	program := p.program("model", fragment, slices.Concat(
		switchIf(stage.Shadows, "SHADOWS"), switchIf(stage.Obscurance, "OBSCURANCE"), switchIf(p.planeIsOn(), "PLANE"),
		switchIf(p.planeIsOn() && stage.Plane.Wet, "WET"), switchIf(p.glowsBelowPlane(), "BELOW_GLOW"),
		switchIf(p.scene.Look() != nil, "PALETTE"), switchIf(weathered, "WEATHERED"))...)
	program.Use(p.world)
	return program
}

// shadingPrograms returns a function that gives each part's program. It readies one for each style of decay, when first asked.
func (p *pipeline) shadingPrograms(fragment string) func(part) *gpu.Program {
	ready := map[bool]*gpu.Program{}
	return func(pt part) *gpu.Program {
		if ready[pt.weathered] == nil {
			ready[pt.weathered] = p.shadingProgram(fragment, pt.weathered)
		}
		return ready[pt.weathered]
	}
}

func (p *pipeline) shade(program *gpu.Program, pt part, state gpu.State, more ...gpu.Uniforms) {
	state.FrontOnly = pt.oneSided
	state.Set()
	program.Use(append(more, pt.uniforms)...)
	pt.mesh.Draw()
	p.device.Stats.PartDraws++
}

// drawOpaque shades the parts that the depth pass has drawn, with no blending.
func (p *pipeline) drawOpaque(s side) {
	for fragment, draws := range map[string]func(part) bool{"solid": part.isSolid, "leaves": part.isLeaves} {
		programs := p.shadingPrograms(fragment)
		for _, pt := range s.parts {
			if draws(pt) {
				p.shade(programs(pt), pt, gpu.State{Depth: gpu.MatchDepth})
			}
		}
	}
}

// drawSeeThrough draws glass and fire from back to front.
func (p *pipeline) drawSeeThrough(s side) {
	parts := slices.DeleteFunc(slices.Clone(s.parts), p.hides)
	if len(parts) == 0 {
		return
	}
	programs := p.shadingPrograms("see_through")
	camera := p.scene.Camera
	boxes := p.scene.shape().parts
	slices.SortStableFunc(parts, func(a, b part) int {
		return cmp.Compare(camera.depth(boxes[b.index].Centre()), camera.depth(boxes[a.index].Centre()))
	})
	for _, pt := range parts {
		if pt.shader == materials.Glass {
			p.geometry.sortTriangles(pt.index, camera.Eye())
		}
		p.shade(programs(pt), pt, gpu.State{Blend: gpu.Through, Depth: gpu.TestDepth})
	}
}
