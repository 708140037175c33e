package viewport

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"patina/viewport/gpu"
)

// film gathers frames of linear light and develops them into bytes.
type film struct {
	// frame is the latest sample, and sum all of them once there are two.
	frame, sum *gpu.Target
	// glow is the bloom's pyramid, from a quarter of the frame's size down.
	glow  [4]*gpu.Target
	print *gpu.Target
}

func (f *film) expose(p *pipeline, draw func(frame *gpu.Target)) {
	p.device.Fit(&f.frame, p.pane, gpu.Halves, gpu.Depth)
	if p.samples == 1 {
		f.accumulate(p, gpu.Replace)
	}
	draw(f.frame)
	if p.samples >= 1 {
		f.accumulate(p, gpu.Add)
	}
}

func (f *film) accumulate(p *pipeline, blend gpu.Blend) {
	p.device.Fit(&f.sum, p.pane, gpu.Floats).Use()
	p.drawFullScreen(blend, "accumulate", gpu.Uniforms{"frame": f.frame.Color.Filtered(gpu.Nearest), "exposure": p.exposure()})
}

// exposure is the factor on all light. Inspection shows values as they are.
func (p *pipeline) exposure() float32 {
	if p.scene.View.Mode != Shaded {
		return 1
	}
	return exp2(p.scene.stage().Exposure)
}

// develop draws the model's pane of the print.
func (f *film) develop(p *pipeline) {
	light, stage, shaded := f.frame.Color, p.scene.stage(), p.scene.View.Mode == Shaded
	if p.samples > 1 {
		light = f.sum.Color
	}
	u := gpu.Uniforms{
		"frame": light.Filtered(gpu.Nearest), "exposure": p.exposure(),
		"tone_map": shaded && stage.ToneMap, "dither": oneIf(shaded) * 0.8 / 255,
	}
	blooms := shaded && stage.Bloom > 0
	if blooms {
		u["glow"] = f.bloom(p, light).Filtered(gpu.Bilinear)
	} else {
		u["glow"] = p.noises.detail.Filtered(gpu.Nearest)
	}
	u["bloom"] = oneIf(blooms) * stage.Bloom
	f.print.UseArea(image.Rectangle{Max: p.pane})
	p.drawFullScreen(gpu.Replace, "develop", u)
}

// bloom returns the light that is too bright to show, summed over four widths of blur.
func (f *film) bloom(p *pipeline, light *gpu.Texture) *gpu.Texture {
	step := func(to *gpu.Target, from *gpu.Texture, blend gpu.Blend, threshold float32) {
		to.Use()
		reach := mgl32.Vec2{1 / float32(from.Size.X), 1 / float32(from.Size.Y)}
		if blend == gpu.Add {
			reach = reach.Mul(0.6)
		}
		p.drawFullScreen(blend, "bloom", gpu.Uniforms{"source": from.Filtered(gpu.Bilinear), "reach": reach, "threshold": threshold, "weight": oneIf(blend == gpu.Replace)})
	}
	threshold := 1 / p.exposure()
	for i := range f.glow {
		// Odd sides are no powers of two, for which a software driver would compile again in mid-drag.
		size := scaled(p.pane, 1/float32(int(4)<<i))
		step(p.device.Fit(&f.glow[i], image.Pt(size.X|1, size.Y|1), gpu.Halves), light, gpu.Replace, threshold)
		light, threshold = f.glow[i].Color, 0
	}
	for i := len(f.glow) - 1; i > 0; i-- {
		step(f.glow[i-1], f.glow[i].Color, gpu.Add, 0)
	}
	return f.glow[0].Color
}
