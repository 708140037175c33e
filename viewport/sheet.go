package viewport

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/viewport/gpu"
)

// uvColor is premultiplied.
var uvColor = mgl32.Vec4{0.55, 0.4, 0.12, 0.55}

// drawSheet draws the 2D view into the area in use.
func (p *pipeline) drawSheet(s side) {
	if p.scene.SheetTexture() == nil {
		p.drawFullScreen(gpu.Replace, "flat", gpu.Uniforms{"flat_color": mgl32.Vec4{3: 1}})
		return
	}
	view := p.scene.Sheet
	sheet := p.scene.sheetID()
	var texture *upload
	if p.scene.View.IsOverlay() {
		texture = p.overlay.of(sheet)
	} else {
		texture = s.textures.of(sheet, view.Texture)
	}
	_, pane := p.scene.Panes()
	from, to := p.scene.SheetUV(vec2(pane.Min)), p.scene.SheetUV(vec2(pane.Max))
	subject := p.scene.sheetSubject()
	u := subject.uniforms()
	u["subject"] = texture.Filtered(gpu.Trilinear)
	u["placement"] = to.Sub(from).Vec4(from.X(), from.Y())
	u["mip"] = min(max(view.Mip, 0), texture.Levels-1)
	p.drawFullScreen(gpu.Replace, "sheet", u)
	if !view.UVs {
		return
	}

	doc := p.scene.Composite.Document
	u["flat_color"] = uvColor
	gpu.State{Blend: gpu.Over, Edges: true}.Set()
	for _, i := range doc.PartsOf(sheet) {
		u["subject_tiling"] = doc.MaterialOn(i).TilingOf(subject.placedAs).Matrix()
		p.programs.pass("unwrapped", "flat").Use(u)
		p.geometry.meshes[i].DrawCopies(1)
	}
}
