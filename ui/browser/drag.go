package browser

import (
	"context"

	"gioui.org/f32"

	"patina/assets/raster"
	"patina/materials"
	"patina/materials/library"
	"patina/stack"
	"patina/ui/kit"
)

// drag lets a material's picture be carried onto the viewport. It reports whether the press was such a drag.
func (br *browser) drag(cell kit.Box, in kit.Input, m *library.Material) (dragged bool) {
	outside := !in.At.Round().In(cell.Rect)
	pane, _ := br.canvas.Panes()
	onViewport := in.At.Round().In(pane.Rect)
	if in.Held && outside {
		br.drawCarried(cell, in.At, m, onViewport)
	}
	if in.Released && outside && onViewport {
		br.drop(m, in.At)
	}
	return outside && (in.Held || in.Released)
}

func (br *browser) drawCarried(cell kit.Box, at f32.Point, m *library.Material, onViewport bool) {
	cell.Overlay(func(window kit.Box) {
		if picture, ok := br.thumbnails().of(m); ok {
			window.Around(at, 56).RoundImage(picture)
		}
		if onViewport {
			const hint = "On a part: its material  ·  Beside the model: every part"
			label := window.Around(at.Add(f32.Pt(0, float32(window.Px(46)))), window.Measure(kit.Caption, hint)+4*kit.Gap)
			label = label.Centered(label.Width(), kit.Row)
			label.Round(kit.Scrim)
			label.Text(kit.Caption.In(kit.Ink).Middle(), hint)
		}
	})
}

// drop replaces the material that shows at a point of the window, or every material if none does.
func (br *browser) drop(m *library.Material, at f32.Point) {
	c := br.canvas
	tree := br.View.Rays()
	br.Jobs.Start("Finding the part", func(context.Context, stack.Progress) (func(), error) {
		hit, _, found := c.Cast(tree(), at)
		return func() {
			doc := br.Document()
			switch {
			case found && len(doc.Parts) != len(c.Scene.Composite.Document.Parts):
				// The picture was of a model with other parts. One with other UVs, as after a smart material, serves.
			case found:
				br.SelectPart(int(hit.Part))
				br.assign(m, doc.PartsOf(doc.Parts[hit.Part].Sheet(materials.MaterialUV))...)
			default:
				br.assign(m, raster.AllParts(doc.Model)...)
			}
		}, nil
	})
}
