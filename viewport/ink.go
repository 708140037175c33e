package viewport

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/viewport/gpu"
)

// The inks are premultiplied. Amber shows on both dark and light surfaces.
var wireInk, highlightInk = mgl32.Vec4{0.36, 0.18, 0.02, 0.6}, mgl32.Vec4{0.03, 0.3, 0.27, 0.5}

func (p *pipeline) drawWireframe() {
	p.drawInk(p.right.parts, wireInk, gpu.State{Depth: gpu.TestDepth, Edges: true})
}

func (p *pipeline) drawHighlight() {
	if h := p.scene.Highlight; h.Amount > 0 && h.Part >= 0 && h.Part < len(p.right.parts) {
		state := gpu.State{Depth: gpu.TestDepth}
		if p.hides(p.right.parts[h.Part]) {
			state.Depth = gpu.MatchDepth // which spares its holes
		}
		p.drawInk(p.right.parts[h.Part:][:1], highlightInk.Mul(h.Amount), state)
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
