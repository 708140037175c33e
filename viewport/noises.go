package viewport

import (
	"image"

	"patina/textures"
	"patina/textures/mips"
	"patina/textures/noise"
	"patina/viewport/gpu"
)

var repeating = [2]bool{true, true}

// noises are the detail texture, its blotches alone, and the plane's own noise.
type noises struct {
	detail, blotches, plane *gpu.Texture
	planeSource             *textures.Tiled
}

func newNoises(device *gpu.Device) noises {
	var detail upload
	detail.replace(device, noise.Detail(), gpu.Bytes, mips.Rules{})
	return noises{detail: detail.Texture, blotches: oneComponent(device, noise.Detail(), 3)}
}

// oneComponent uploads floats, since bytes may be filtered in eight bits and would give a threshold stepped edges.
func oneComponent(device *gpu.Device, source *textures.Bytes, component int) *gpu.Texture {
	values := make([]float32, source.Width*source.Height)
	for i := range values {
		values[i] = float32(source.Pix[4*i+component]) / 255
	}
	t := device.NewTexture(gpu.OneFloat, image.Pt(source.Size()), 1)
	gpu.Upload(t, 0, 0, values)
	return t
}

// forPlane returns the plane's own noise, or the blotches if it has none.
func (n *noises) forPlane(device *gpu.Device, source *textures.Tiled) *gpu.Texture {
	if source != n.planeSource {
		n.plane.Free()
		n.plane, n.planeSource = nil, source
		if source != nil {
			n.plane = oneComponent(device, source.Join(), 0)
		}
	}
	if n.plane == nil {
		return n.blotches
	}
	return n.plane
}
