package viewport

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/textures"
	"patina/viewport/gpu"
)

func (pt part) isSolid() bool {
	return pt.shader != materials.Glass && pt.shader != materials.Leaves && pt.shader != materials.Fire
}

// hides reports whether a part blocks the eye and the sun. Every part does when it is being inspected.
func (p *pipeline) hides(pt part) bool {
	return pt.isSolid() || pt.shader == materials.Leaves || p.scene.View.Mode != Shaded
}

// drawDepth lays down the depth of all that hides what is behind it, less its holes.
// It is drawn for the eye, unless the sun's uniforms are given.
func (p *pipeline) drawDepth(sun gpu.Uniforms) {
	showsHoles := p.scene.View.Mode == OneChannel && p.scene.View.Channel.Info().Kind == materials.Cutout
	for _, pt := range p.parts {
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
		switchIf(p.palette.source != nil, "PALETTE"))...)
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

func (p *pipeline) drawSolids() {
	program := p.shadingProgram("solid")
	for _, pt := range p.parts {
		if pt.isSolid() {
			p.shade(program, pt, gpu.State{Depth: gpu.MatchDepth})
		}
	}
}

// drawSeeThrough draws the leaves, whose depth is known, and then glass and fire from back to front.
func (p *pipeline) drawSeeThrough() {
	parts := slices.DeleteFunc(slices.Clone(p.parts), part.isSolid)
	if len(parts) == 0 {
		return
	}
	program, camera, boxes := p.shadingProgram("see_through"), p.scene.Camera, shapeOf(p.geometry.model).parts
	slices.SortStableFunc(parts, func(a, b part) int {
		return cmp.Or(
			cmp.Compare(oneIf(p.hides(b)), oneIf(p.hides(a))),
			cmp.Compare(camera.depth(boxes[b.index].Centre()), camera.depth(boxes[a.index].Centre())))
	})
	for _, pt := range parts {
		state := gpu.State{Blend: gpu.Through, Depth: gpu.TestDepth}
		switch pt.shader {
		case materials.Leaves:
			state.Depth = gpu.MatchDepth
		case materials.Glass:
			p.geometry.sortTriangles(pt.index, camera.Eye())
		}
		p.shade(program, pt, state)
	}
}

var noFindings = textures.Cut(textures.New[uint8](1, 1))

func (p *pipeline) drawInspection() {
	view, composite := p.scene.View, p.scene.Composite
	info := view.Channel.Info()
	set, first, count := view.Set, info.First, info.Stored
	if view.Mode == OneChannel {
		set = view.Channel.UVSet()
	}
	if view.Component > 0 && view.Component <= count {
		first, count = first+view.Component-1, 1
	}
	program := p.program("model", "inspect")
	program.Use(p.world, gpu.Uniforms{
		"mode": int(view.Mode), "first": first, "count": count,
		"on_object_uvs": set == materials.ObjectUV, "is_srgb": info.Kind == materials.Color,
	})
	for _, pt := range p.parts {
		binding := composite.Document.Parts[pt.index]
		u := gpu.Uniforms{"subject": pt.uniforms[info.Texture.String()+"_map"], "subject_tiling": composite.Document.MaterialOn(pt.index).TilingOf(info.Texture).Matrix()}
		for set, name := range []string{materials.MaterialUV: "material_findings", materials.ObjectUV: "object_findings"} {
			sheet := binding.Sheet(materials.UVSet(set))
			marks := p.textures.get(slot{sheet: sheet, findings: true}, cmp.Or(p.scene.Findings[sheet], noFindings))
			u[name] = marks.Read(gpu.Sampling{Filter: gpu.Trilinear, Repeat: repeating})
		}
		p.shade(program, pt, gpu.State{Depth: gpu.MatchDepth}, u)
	}
}

// The inks are premultiplied. Amber shows on both dark and light surfaces.
var wireInk, highlightInk = mgl32.Vec4{0.36, 0.18, 0.02, 0.6}, mgl32.Vec4{0.03, 0.3, 0.27, 0.5}

func (p *pipeline) drawWireframe() {
	p.drawInk(p.parts, wireInk, gpu.State{Depth: gpu.TestDepth, Edges: true})
}

func (p *pipeline) drawHighlight() {
	if h := p.scene.Highlight; h.Amount > 0 && h.Part >= 0 && h.Part < len(p.parts) {
		state := gpu.State{Depth: gpu.TestDepth}
		if p.hides(p.parts[h.Part]) {
			state.Depth = gpu.MatchDepth // which spares its holes
		}
		p.drawInk(p.parts[h.Part:][:1], highlightInk.Mul(h.Amount), state)
	}
}

func (p *pipeline) drawInk(parts []part, ink mgl32.Vec4, state gpu.State) {
	state.Blend = gpu.Over
	state.Set()
	p.program("model", "ink").Use(p.world, gpu.Uniforms{"ink": ink.Vec3().Mul(1 / p.exposure()).Vec4(ink.W())})
	for _, pt := range parts {
		pt.mesh.Draw()
	}
}
