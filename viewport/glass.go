package viewport

import (
	"cmp"
	"image"
	"slices"

	"patina/assets"
	"patina/textures/mips"
	"patina/viewport/gpu"
)

// backToFront lists some of a side's parts, the furthest first, with the triangles of glass in that order too.
func (p *pipeline) backToFront(s side, wanted func(part) bool) []part {
	parts := slices.DeleteFunc(slices.Clone(s.parts), func(pt part) bool { return !wanted(pt) })
	camera := p.scene.Camera
	boxes := p.scene.shape().parts
	slices.SortStableFunc(parts, func(a, b part) int {
		return cmp.Compare(camera.depth(boxes[b.index].Centre()), camera.depth(boxes[a.index].Centre()))
	})
	for _, pt := range parts {
		if pt.isGlass() {
			p.geometry.sortTriangles(pt.index, camera.Eye())
		}
	}
	return parts
}

// drawGlass draws the far sides of closed parts, then bends and blurs all that is behind the nearest glass, and then lays the rest over it.
func (p *pipeline) drawGlass(frame *gpu.Target) {
	if !slices.ContainsFunc(p.right.parts, part.isGlass) {
		return
	}
	area := image.Rectangle{Max: p.pane}
	p.eachSide(area, func(s side) {
		for _, pt := range p.backToFront(s, part.isGlass) {
			if p.isClosed(pt) {
				p.drawGlassPart(pt, gpu.State{BackOnly: true}, false)
			}
		}
	})
	p.copyBehind(frame)
	pane, _ := p.scene.Panes()
	u := gpu.Uniforms{
		"behind":       p.behind.Color.Filtered(gpu.Trilinear),
		"depths":       p.behind.Depth.Filtered(gpu.Nearest),
		"near_far":     [2]float32{p.near, p.far},
		"model_size":   p.scene.shape().LongestSide(),
		"focal_length": p.scene.Camera.FocalLength(pane.Size()) * float32(p.pane.Y) / float32(pane.Dy()),
		"spin":         p.spin(),
	}
	p.eachSide(area, func(s side) {
		parts := p.backToFront(s, part.isGlass)
		for _, pt := range parts {
			u["thickness"] = p.geometry.thicknessOf(pt.index)
			p.shade(p.surfaceProgram("refract", pt), pt, gpu.State{Depth: gpu.TestDepth, FrontOnly: p.isClosed(pt)}, p.world, u)
		}
		for _, pt := range parts {
			p.drawGlassPart(pt, gpu.State{FrontOnly: p.isClosed(pt)}, false)
		}
	})
}

func (p *pipeline) isClosed(pt part) bool { return p.geometry.thicknessOf(pt.index) > 0 }

func (p *pipeline) copyBehind(frame *gpu.Target) {
	if p.behind == nil || p.behind.Size != frame.Size {
		p.behind.Free()
		p.behind = p.device.NewTargetWithMips(frame.Size, mips.Count(frame.Size.X, frame.Size.Y), gpu.Halves, gpu.Depth)
	}
	frame.CopyTo(p.behind)
	p.behind.Color.MakeMips()
}

// drawGlassPart takes a state that says only which faces to draw.
func (p *pipeline) drawGlassPart(pt part, state gpu.State, onlyTints bool) {
	state.Depth = gpu.TestDepth
	u := gpu.Uniforms{"only_tints": onlyTints}
	switches := p.shadowSwitches(p.sunIsWide(), false)
	if p.dualSource {
		program := p.surfaceProgram("glass", pt, append(switches, "DUAL_SOURCE")...)
		state.Blend = gpu.Through
		p.shade(program, pt, state, p.world, u)
		return
	}
	program := p.surfaceProgram("glass", pt, switches...)
	state.Blend = gpu.ThroughAlpha
	for component := range 4 {
		state.Spared = [4]bool{true, true, true, true}
		state.Spared[component] = false
		u["component"] = component
		p.shade(program, pt, state, p.world, u)
	}
}

// thicknessOf is how much glass light passes in a part: all of a ball or a block, the
// wall of a bottle, and none of a sheet. It goes by the largest piece.
func (g *geometry) thicknessOf(index int) float32 {
	thickness, known := g.thickness[index]
	if known {
		return thickness
	}
	if shells := g.model.Parts[index].Shells(); shells != nil {
		shell := slices.MaxFunc(shells, func(a, b assets.Shell) int { return cmp.Compare(a.Area, b.Area) })
		if shell.IsClosed() && shell.Volume > 0 {
			// Six volumes over the area is the width of both a ball and a cube.
			size := shell.Box.Size()
			thickness = min(float32(6*shell.Volume/shell.Area), size[0], size[1], size[2])
		}
	}
	g.thickness[index] = thickness
	return thickness
}
