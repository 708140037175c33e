package gpu

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Within keeps some draws to an area of the target, without moving or scaling them.
func Within(area image.Rectangle, draw func()) {
	gl.Enable(gl.SCISSOR_TEST)
	defer gl.Disable(gl.SCISSOR_TEST)
	gl.Scissor(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
	draw()
}
