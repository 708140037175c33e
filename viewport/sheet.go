package viewport

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/stack"
	"patina/viewport/gpu"
)

// drawSheet draws the 2D view into the area in use.
func (p *pipeline) drawSheet() {
	view, composite := p.scene.Sheet, p.scene.Composite
	if p.scene.SheetTexture() == nil {
		p.cover(gpu.Replace, "ink", gpu.Uniforms{"ink": mgl32.Vec4{3: 1}})
		return
	}
	sheet := stack.SheetID{Set: view.Texture.UVSet(), Index: view.Index}
	texture := p.textures.of(composite, sheet, view.Texture)
	_, pane := p.scene.Panes()
	from, to := p.scene.SheetUV(vec2(pane.Min)), p.scene.SheetUV(vec2(pane.Max))
	u := gpu.Uniforms{
		"subject": texture.Filtered(gpu.Trilinear), "placement": to.Sub(from).Vec4(from.X(), from.Y()),
		"first": view.First, "count": cmp.Or(view.Count, 3), "mip": min(max(view.Mip, 0), texture.Levels-1),
		"is_srgb":       view.Texture.IsSRGB(),
		"on_object_uvs": sheet.Set == materials.ObjectUV, "ink": mgl32.Vec4{0.55, 0.4, 0.12, 0.55},
	}
	p.cover(gpu.Replace, "sheet", u)
	if !view.UVs {
		return
	}
	gpu.State{Blend: gpu.Over, Edges: true}.Set()
	for _, i := range composite.Document.PartsOf(sheet) {
		u["subject_tiling"] = composite.Document.MaterialOn(i).TilingOf(view.Texture).Matrix()
		p.program("unwrapped", "ink").Use(u)
		p.geometry.meshes[i].DrawCopies(1)
	}
}
