package viewport

import (
	"image"
	"slices"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
	"patina/viewport/gpu"
)

var repeating = [2]bool{true, true}

// noises are uploaded as floats, since bytes may be filtered in eight bits and would give a threshold stepped edges.
type noises struct {
	detail, plane *gpu.Texture
	detailSource  *layers.Picture
	detailTexels  *textures.Bytes
	planeSource   *textures.Tiled
	// both is the detail with the plane's noise in alpha, for a shader that has no sampler to spare.
	both *gpu.Texture
	// glow is that of the material below the plane.
	glow       *gpu.Texture
	glowSource *layers.Picture
}

// update uploads those of a composite's noises that are others than the last.
func (n *noises) update(device *gpu.Device, c *stack.Composite) {
	n.updateDetail(device, &c.Document.Stage)
	n.updatePlane(device, c.PlaneNoise)
}

func (n *noises) updateDetail(device *gpu.Device, stage *stack.Stage) {
	if n.detail != nil && stage.Detail == n.detailSource {
		return
	}
	n.detail.Free()
	n.both.Free()
	n.both = nil
	n.detailSource = stage.Detail
	n.detailTexels = stage.DetailTexture()
	n.detail = uploadNoise(device, gpu.Floats, n.detailTexels, 3, 0, 1, 2)
}

func uploadNoise(device *gpu.Device, format gpu.Format, source *textures.Bytes, components ...int) *gpu.Texture {
	values := make([]float32, 0, source.Width*source.Height*len(components))
	for texel := range slices.Chunk(source.Pix, 4) {
		for _, c := range components {
			values = append(values, float32(texel[c])/255)
		}
	}
	t := device.NewTexture(format, image.Pt(source.Size()), 1)
	gpu.Upload(t, 0, 0, values)
	return t
}

func (n *noises) updatePlane(device *gpu.Device, source *textures.Tiled) {
	if source == n.planeSource {
		return
	}
	n.plane.Free()
	n.both.Free()
	n.plane, n.both = nil, nil
	n.planeSource = source
	if source != nil {
		n.plane = uploadNoise(device, gpu.OneFloat, source.Join(), 0)
	}
}

// forPlane returns the plane's own noise, or the blotches if it has none.
func (n *noises) forPlane() *gpu.Texture {
	if n.plane == nil {
		return n.detail
	}
	return n.plane
}

// withPlane returns the detail texture with the plane's noise in place of its third grain.
func (n *noises) withPlane(device *gpu.Device) *gpu.Texture {
	if n.both != nil {
		return n.both
	}
	detail := n.detailTexels
	packed := textures.New[uint8](detail.Size())
	for y := range packed.Height {
		for x := range packed.Width {
			texel := packed.At(x, y)
			*texel = *detail.At(x, y)
			texel[2] = texel[3]
			if own := n.planeSource; own != nil {
				texel[2] = own.At(x*own.Width/packed.Width, y*own.Height/packed.Height)[0]
			}
		}
	}
	n.both = uploadNoise(device, gpu.Floats, packed, 3, 0, 1, 2)
	return n.both
}

// glowOf returns the glow of the material below a plane that has one.
func (n *noises) glowOf(device *gpu.Device, plane stack.BlendPlane) *gpu.Texture {
	if n.glowSource != plane.Glow.Picture {
		n.glow.Free()
		chain := mips.Chain(plane.GlowTexels(), materials.LightMap.MipRules())
		n.glowSource = plane.Glow.Picture
		n.glow = device.NewTexture(gpu.SRGB, image.Pt(chain[0].Size()), len(chain))
		for level, texels := range chain {
			gpu.Upload(n.glow, 0, level, texels.Pix)
		}
	}
	return n.glow
}
