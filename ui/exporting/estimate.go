package exporting

import (
	"fmt"
	"image/color"

	"gioui.org/unit"

	"patina/stack"
	"patina/stack/export"
	"patina/ui/kit"
)

const estimateHeight = 3*kit.Row + 2*kit.Margin

// estimate is the video memory of an export, worked out again only when its inputs change.
type estimate struct {
	of      *stack.Composite
	options export.Options
	export.Memory
}

func (e *estimate) update(of *stack.Composite, options export.Options) {
	if of != nil && (of != e.of || options != e.options) {
		*e = estimate{of, options, export.NewPlan(of, options).Memory()}
	}
}

func (e *estimate) draw(b kit.Box) {
	if e.of == nil {
		return
	}
	b.Top(1).Fill(kit.Line)
	b = b.Inset(kit.Margin, kit.Margin-kit.Gap)
	b.Top(kit.Row).Text(kit.Overline, "VIDEO MEMORY, WITH MIPS")
	e.drawBar(b.Top(kit.Row), "This export", e.Stack, kit.Accent)
	e.drawBar(b.Top(kit.Row), "As uncompressed glTF maps", e.GLTF, kit.InkFaint)
}

func (e *estimate) drawBar(row kit.Box, label string, bytes int, fill color.NRGBA) {
	row.Left(200).Text(kit.Body, label)
	row.Left(72).Text(kit.Strong, sizeName(bytes))
	track := row.Inset(0, 9)
	track.Round(kit.Well)
	track.Left(track.Width() * unit.Dp(bytes) / unit.Dp(max(e.Stack, e.GLTF))).Round(fill)
}

func sizeName(bytes int) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%.0f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
