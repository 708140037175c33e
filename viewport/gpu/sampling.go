package gpu

import "github.com/go-gl/gl/v3.3-core/gl"

// Filter says which texels one read blends.
type Filter int

// The filters. Only Trilinear reads mips.
const (
	Nearest Filter = iota
	Bilinear
	Trilinear
	// Shadow compares four depths with a third coordinate and blends the answers.
	Shadow
)

var minFilters = [...]int32{Nearest: gl.NEAREST, Bilinear: gl.LINEAR, Trilinear: gl.LINEAR_MIPMAP_LINEAR, Shadow: gl.LINEAR}

// Sampling is how a texture is read. The zero value takes the nearest texel and clamps.
type Sampling struct {
	Filter Filter
	// Repeat tiles the texture along U and V.
	Repeat [2]bool
	// Sharp keeps surfaces that are seen at a slant from blurring.
	Sharp bool
}

// Binding is a texture with its sampling: the value of a sampler uniform.
type Binding struct {
	texture  *Texture
	sampling Sampling
}

// Read pairs the texture with a way to read it.
func (t *Texture) Read(sampling Sampling) Binding { return Binding{t, sampling} }

// Filtered reads the texture with clamped edges.
func (t *Texture) Filtered(filter Filter) Binding { return t.Read(Sampling{Filter: filter}) }

func (d *Device) sampler(s Sampling) uint32 {
	if id, ok := d.samplers[s]; ok {
		return id
	}
	id := d.create(gl.GenSamplers)
	d.samplers[s] = id
	gl.SamplerParameteri(id, gl.TEXTURE_MIN_FILTER, minFilters[s.Filter])
	if s.Filter == Nearest {
		gl.SamplerParameteri(id, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	}
	if s.Filter == Shadow {
		gl.SamplerParameteri(id, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	}
	for axis, name := range [2]uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T} {
		if !s.Repeat[axis] {
			gl.SamplerParameteri(id, name, gl.CLAMP_TO_EDGE)
		}
	}
	switch {
	case s.Sharp && d.anisotropy > 0:
		gl.SamplerParameterf(id, gl.TEXTURE_MAX_ANISOTROPY, min(d.anisotropy, 8))
	case s.Sharp:
		// Anisotropy doubles a software frame's cost. Finer mips do the same once frames accumulate.
		gl.SamplerParameterf(id, gl.TEXTURE_LOD_BIAS, -0.75)
	}
	return id
}
