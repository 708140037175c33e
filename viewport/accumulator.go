package viewport

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"patina/viewport/gpu"
)

// accumulator sums jittered frames of linear light, and resolves them into bytes.
type accumulator struct {
	// frame is the latest sample, and sum all of them once there are two.
	frame, sum *gpu.Target
	// glow is the bloom's pyramid, from a quarter of the frame's size down.
	glow   [4]*gpu.Target
	output *gpu.Target
}

func (a *accumulator) addFrame(p *pipeline, draw func(frame *gpu.Target)) {
	p.device.Fit(&a.frame, p.pane, gpu.Halves, gpu.Depth)
	if p.samples == 1 {
		a.accumulate(p, gpu.Replace)
	}
	draw(a.frame)
	if p.samples >= 1 {
		a.accumulate(p, gpu.Add)
	}
}

func (a *accumulator) accumulate(p *pipeline, blend gpu.Blend) {
	p.device.Fit(&a.sum, p.pane, gpu.Floats).Use()
	p.drawFullScreen(blend, "accumulate", gpu.Uniforms{"frame": a.frame.Color.Filtered(gpu.Nearest), "exposure": p.exposure()})
}

// exposure is the factor on all light. Inspection shows values as they are.
func (p *pipeline) exposure() float32 {
	if p.scene.View.Mode != Shaded {
		return 1
	}
	return exp2(p.scene.stage().Exposure)
}

// resolve draws the model's pane of the output.
func (a *accumulator) resolve(p *pipeline) {
	light := a.frame.Color
	stage := p.scene.stage()
	shaded := p.scene.View.Mode == Shaded
	if p.samples > 1 {
		light = a.sum.Color
	}
	u := gpu.Uniforms{
		"frame": light.Filtered(gpu.Nearest), "exposure": p.exposure(),
		"tone_map": shaded && stage.ToneMap, "dither": oneIf(shaded) * 0.8 / 255,
	}
	blooms := shaded && stage.Bloom > 0
	if blooms {
		u["glow"] = a.bloom(p, light).Filtered(gpu.Bilinear)
	} else {
		u["glow"] = p.noises.detail.Filtered(gpu.Nearest)
	}
	u["bloom"] = oneIf(blooms) * stage.Bloom
	a.output.UseArea(image.Rectangle{Max: p.pane})
	p.drawFullScreen(gpu.Replace, "resolve", u)
}

// bloom returns the light that is too bright to show, summed over four widths of blur.
func (a *accumulator) bloom(p *pipeline, light *gpu.Texture) *gpu.Texture {
	step := func(to *gpu.Target, from *gpu.Texture, blend gpu.Blend, threshold float32) {
		to.Use()
		reach := mgl32.Vec2{1 / float32(from.Size.X), 1 / float32(from.Size.Y)}
		if blend == gpu.Add {
			reach = reach.Mul(0.6)
		}
		p.drawFullScreen(blend, "bloom", gpu.Uniforms{
			"source": from.Filtered(gpu.Bilinear), "reach": reach, "threshold": threshold, "weight": oneIf(blend == gpu.Replace),
		})
	}
	threshold := 1 / p.exposure()
	for i := range a.glow {
		// Odd sides are no powers of two, for which a software driver would compile again in mid-drag.
		size := scaled(p.pane, 1/float32(int(4)<<i))
		step(p.device.Fit(&a.glow[i], image.Pt(size.X|1, size.Y|1), gpu.Halves), light, gpu.Replace, threshold)
		light, threshold = a.glow[i].Color, 0
	}
	for i := len(a.glow) - 1; i > 0; i-- {
		step(a.glow[i-1], a.glow[i].Color, gpu.Add, 0)
	}
	return a.glow[0].Color
}
