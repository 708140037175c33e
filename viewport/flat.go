package viewport

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/viewport/gpu"
)

// The colours are premultiplied. Amber shows on both dark and light surfaces.
var (
	wireColor      = mgl32.Vec4{0.36, 0.18, 0.02, 0.6}
	highlightColor = mgl32.Vec4{0.03, 0.3, 0.27, 0.5}
)

func (p *pipeline) drawWireframe() {
	p.drawFlat(p.right.parts, wireColor, gpu.State{Depth: gpu.TestDepth, Edges: true})
}

func (p *pipeline) drawHighlight() {
	h := p.scene.Highlight
	at := slices.IndexFunc(p.right.parts, func(pt part) bool { return pt.index == h.Part })
	if h.Amount > 0 && at >= 0 {
		state := gpu.State{Depth: gpu.TestDepth}
		if p.hides(p.right.parts[at]) {
			state.Depth = gpu.MatchDepth // which spares its holes
		}
		p.drawFlat(p.right.parts[at:][:1], highlightColor.Mul(h.Amount), state)
	}
}

func (p *pipeline) drawFlat(parts []part, color mgl32.Vec4, state gpu.State) {
	state.Blend = gpu.Over
	state.Set()
	p.programs.pass("model", "flat").Use(p.world, gpu.Uniforms{"flat_color": color.Vec3().Mul(1 / p.exposure()).Vec4(color.W())})
	for _, pt := range parts {
		pt.mesh.Draw()
	}
}
