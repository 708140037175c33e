package viewport

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/viewport/gpu"
)

// bloom is a pyramid of the light that is too bright to show, from a quarter of the frame's size down.
type bloom struct {
	levels [6]*gpu.Target
	// texels is the second level, read back.
	texels []float32
}

// brightLight is where a frame is too bright to show.
type brightLight struct {
	// frame times scale is exposed light.
	frame *gpu.Target
	scale float32
	// cells has the excess light in RGB, and in alpha that which flares.
	cells []float32
	size  image.Point
}

func (b brightLight) any() bool {
	return slices.ContainsFunc(b.cells, func(v float32) bool { return v > 0 })
}

func (b *bloom) level(p *pipeline, i int) *gpu.Target {
	// Odd sides are no powers of two, for which a software driver would compile again in mid-drag.
	size := scaled(p.pane, 1/float32(int(4)<<i))
	return p.device.Fit(&b.levels[i], image.Pt(size.X|1, size.Y|1), gpu.Halves)
}

// findBright fills the first two levels.
func (b *bloom) findBright(p *pipeline, frame *gpu.Target, scale float32) brightLight {
	b.level(p, 0).Use()
	p.drawFullScreen(gpu.Replace, "bright", gpu.Uniforms{
		"frame": frame.Color.Filtered(gpu.Bilinear), "texel": texelOf(frame), "scale": scale, "flare_threshold": float32(flareThreshold),
	})
	cells := b.level(p, 1)
	b.blur(p, b.levels[0], cells, gpu.Replace, 1.5, 1)
	b.texels = slices.Grow(b.texels[:0], 4*cells.Size.X*cells.Size.Y)[:4*cells.Size.X*cells.Size.Y]
	gpu.Read(cells, b.texels)
	return brightLight{frame: frame, scale: scale, cells: b.texels, size: cells.Size}
}

// spread sums the bright light over five widths of blur, each weaker than the last.
func (b *bloom) spread(p *pipeline) *gpu.Texture {
	for i := 2; i < len(b.levels); i++ {
		b.blur(p, b.levels[i-1], b.level(p, i), gpu.Replace, 1.5, 1)
	}
	for i := len(b.levels) - 1; i > 1; i-- {
		b.blur(p, b.levels[i], b.levels[i-1], gpu.Add, 1, 0.8)
	}
	b.blur(p, b.levels[1], b.levels[0], gpu.Replace, 1, 1.2)
	return b.levels[0].Color
}

// blur reads a ring whose radius is in texels of the source.
func (b *bloom) blur(p *pipeline, from, to *gpu.Target, blend gpu.Blend, radius, weight float32) {
	to.Use()
	p.drawFullScreen(blend, "bloom", gpu.Uniforms{
		"source": from.Color.Filtered(gpu.Bilinear), "reach": texelOf(from).Mul(radius), "weight": weight,
	})
}

func texelOf(t *gpu.Target) mgl32.Vec2 {
	return mgl32.Vec2{1 / float32(t.Size.X), 1 / float32(t.Size.Y)}
}
