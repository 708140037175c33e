package ui

import (
	"testing"

	"patina/materials"
	"patina/stack"
	"patina/ui/shell/shelltest"
)

// BenchmarkLayout is the work of the frame goroutine before Gio draws.
func BenchmarkLayout(b *testing.B) {
	for name, parts := range map[string]int{"sample": 0, "500 parts": 500} {
		w := shelltest.Open(b, "sample", Features...)
		if parts > 0 {
			w.Shell.Files.Open(shelltest.PlainCube(b))
			w.Settle()
			w.Shell.Edit("Multiply", func(d *stack.Document) { multiply(d, parts) })
			w.Settle()
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				w.Frame()
			}
		})
	}
}

// multiply copies the first part, with a material for each copy.
func multiply(d *stack.Document, parts int) {
	model := *d.Model
	d.Model = &model
	d.Objects[0].Layers = nil
	for len(d.Parts) < parts {
		model.Parts = append(model.Parts, model.Parts[0])
		d.Parts = append(d.Parts, stack.Binding{Material: d.AddSheet(materials.MaterialUV).Index})
	}
}
