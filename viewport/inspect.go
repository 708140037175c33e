package viewport

import (
	"cmp"

	"patina/materials"
	"patina/textures"
	"patina/viewport/gpu"
)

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
