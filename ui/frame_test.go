package ui

import (
	"testing"

	"patina/ui/shell/shelltest"
)

// BenchmarkLayout is the work of the frame goroutine before Gio draws, over three frames.
func BenchmarkLayout(b *testing.B) {
	w := shelltest.Open(b, "sample", Features...)
	b.ReportAllocs()
	for b.Loop() {
		w.Send()
	}
}
