package gpu

import (
	"image"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
)

const (
	trialVertex = `#version 330 core
layout(location = 0) in vec2 corner;
void main() { gl_Position = vec4(corner, 0.0, 1.0); }`
	trialFragment = `#version 330 core
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;
void main() { added = vec4(0.125); passed = vec4(0.5, 0.25, 1.0, 0.0); }`
)

// HasDualSource reports whether the Through blend works. OpenGL 3.3 promises it, but some
// drivers lack it or get it wrong, so the first call draws one pixel to see. Make that one between passes.
func (d *Device) HasDualSource() bool {
	if d.dualSource == nil {
		d.dualSource = new(!d.options.NoDualSource && integer(gl.MAX_DUAL_SOURCE_DRAW_BUFFERS) > 0 && d.tryDualSource())
	}
	return *d.dualSource
}

func (d *Device) tryDualSource() bool {
	// What goes wrong here is the answer, and no failure of the device.
	earlier := d.Check()
	defer func() { d.failure = earlier }()

	target := d.NewTarget(image.Pt(1, 1), Halves)
	defer target.Free()
	triangle := NewMesh(d, [][2]float32{{-1, -1}, {3, -1}, {-1, 3}}, []uint32{0, 1, 2}, 2)
	defer triangle.Free()
	target.Clear([4]float32{1, 1, 0.5, 1})
	State{Blend: Through}.Set()
	d.NewProgram("dual-source trial", trialVertex, trialFragment).Use()
	triangle.Draw()
	var got [4]float32
	Read(target, got[:])
	for i, want := range [4]float32{0.625, 0.375, 0.625, 0.125} {
		if !(math.Abs(float64(got[i]-want)) < 0.01) {
			_ = d.Check()
			return false
		}
	}
	return d.Check() == nil
}
