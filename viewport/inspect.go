package viewport

import (
	"patina/materials"
	"patina/viewport/gpu"
)

// drawInspection draws the model in any view but the shaded one.
func (p *pipeline) drawInspection(s side) {
	doc := p.scene.Composite.Document
	program := p.programs.pass("model", "inspect")
	program.Use(p.world)

	filtered := gpu.Sampling{Filter: gpu.Trilinear, Repeat: repeating}
	for _, pt := range s.parts {
		binding := doc.Parts[pt.index]
		material := &doc.MaterialOn(pt.index).Properties
		view := p.scene.View
		if view.Mode == WearThreshold && material.Decay == materials.WeatheredDecay {
			view = View{Mode: OneChannel, Channel: materials.Onset}
		}
		subject := view.subject()
		u := gpu.Uniforms{
			"mode":              int(view.Mode),
			"subject":           pt.uniforms[samplerName(subject.placedAs)],
			"subject_tiling":    material.TilingOf(subject.placedAs).Matrix(),
			"material_findings": p.overlay.of(binding.Sheet(materials.MaterialUV)).Read(filtered),
			"object_findings":   p.overlay.of(binding.Sheet(materials.ObjectUV)).Read(filtered),
		}
		if view.IsOverlay() {
			set := subject.placedAs.UVSet()
			u["subject"] = p.overlay.of(binding.Sheet(set)).Read(sharpSampling(set, material))
		}
		p.shade(program, pt, gpu.State{Depth: gpu.MatchDepth}, u, subject.uniforms())
	}
}
