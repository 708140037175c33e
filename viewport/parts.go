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
	uniforms gpu.Uniforms
}

func (pt part) isSolid() bool {
	return pt.shader != materials.Glass && pt.shader != materials.Leaves && pt.shader != materials.Fire
}

// hides reports whether a part blocks the eye and the sun. Every part does when it is being inspected.
func (p *pipeline) hides(pt part) bool {
	return pt.isSolid() || pt.shader == materials.Leaves || p.scene.View.Mode != Shaded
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

func (p *pipeline) shadingProgram(fragment string) *gpu.Program {
	stage := p.scene.stage()
	program := p.program("model", fragment, slices.Concat(
		switchIf(stage.Shadows, "SHADOWS"), switchIf(stage.Obscurance, "OBSCURANCE"), switchIf(p.planeIsOn(), "PLANE"),
		switchIf(p.scene.Look() != nil, "PALETTE"))...)
	program.Use(p.world)
	return program
}

func (p *pipeline) shade(program *gpu.Program, pt part, state gpu.State, more ...gpu.Uniforms) {
	state.FrontOnly = pt.oneSided
	state.Set()
	program.Use(append(more, pt.uniforms)...)
	pt.mesh.Draw()
	p.device.Stats.PartDraws++
}

func (p *pipeline) drawSolids(s side) {
	program := p.shadingProgram("solid")
	for _, pt := range s.parts {
		if pt.isSolid() {
			p.shade(program, pt, gpu.State{Depth: gpu.MatchDepth})
		}
	}
}

// drawSeeThrough draws the leaves, whose depth is known, and then glass and fire from back to front.
func (p *pipeline) drawSeeThrough(s side) {
	parts := slices.DeleteFunc(slices.Clone(s.parts), part.isSolid)
	if len(parts) == 0 {
		return
	}
	program := p.shadingProgram("see_through")
	camera := p.scene.Camera
	boxes := p.scene.shape().parts
	slices.SortStableFunc(parts, func(a, b part) int {
		return cmp.Or(
			cmp.Compare(oneIf(p.hides(b)), oneIf(p.hides(a))),
			cmp.Compare(camera.depth(boxes[b.index].Centre()), camera.depth(boxes[a.index].Centre())))
	})
	for _, pt := range parts {
		state := gpu.State{Blend: gpu.Through, Depth: gpu.TestDepth}
		switch pt.shader {
		case materials.Leaves:
			// The backdrop is not drawn behind leaves, so there is nothing to blend with.
			state = gpu.State{Depth: gpu.MatchDepth}
		case materials.Glass:
			p.geometry.sortTriangles(pt.index, camera.Eye())
		}
		p.shade(program, pt, state)
	}
}
