package exporting

import (
	"context"
	"fmt"
	"image/color"

	"gioui.org/unit"

	"patina/stack"
	"patina/stack/export"
	"patina/ui/kit"
)

const estimateHeight = 3*kit.Row + 2*kit.Margin

type estimateKey struct {
	composite *stack.Composite
	options   export.Options
}

func estimateMemory(_ context.Context, key estimateKey, _ stack.Progress) (export.Memory, error) {
	return export.NewPlan(key.composite, key.options).Memory(), nil
}

func (d *dialog) drawEstimate(b kit.Box) {
	if composite := d.Composite(); composite != nil {
		d.estimate.Want(estimateKey{composite, d.request().options})
	}
	memory := d.estimate.Latest()
	if memory == (export.Memory{}) {
		return
	}
	b.Top(1).Fill(kit.Line)
	b = b.Inset(kit.Margin, kit.Margin-kit.Gap)
	b.Top(kit.Row).Text(kit.Overline, "VIDEO MEMORY, WITH MIPS")
	largest := max(memory.Stack, memory.GLTF)
	drawBar(b.Top(kit.Row), "This export", memory.Stack, largest, kit.Accent)
	drawBar(b.Top(kit.Row), "As uncompressed glTF maps", memory.GLTF, largest, kit.InkFaint)
}

func drawBar(row kit.Box, label string, bytes, largest int, fill color.NRGBA) {
	row.Left(200).Text(kit.Body, label)
	row.Left(72).Text(kit.Strong, sizeName(bytes))
	track := row.Inset(0, 9)
	track.Round(kit.Well)
	track.Left(track.Width() * unit.Dp(bytes) / unit.Dp(largest)).Round(fill)
}

func sizeName(bytes int) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%.0f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
