package viewport

import (
	"image"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
	"patina/viewport/gpu"
)

// obscurance is the optional pass of Scalable Ambient Obscurance.
type obscurance struct {
	normals, rough, smooth *gpu.Target
	bestFit                *gpu.Texture
}

func (o *obscurance) update(p *pipeline, frame *gpu.Target) {
	o.drawNormals(p, frame)
	pane, _ := p.scene.Panes()
	camera := p.scene.Camera
	u := gpu.Uniforms{
		"depths": frame.Depth.Filtered(gpu.Nearest), "near_far": mgl32.Vec2{p.near, p.far},
		"normals": o.normals.Color.Filtered(gpu.Nearest), "rays": camera.rays(pane.Size()),
		"radius":        0.08 * p.scene.shape().LongestSide(),
		"pixels_across": float32(p.pane.Y) / (2 * camera.slopes(p.pane).Y()),
		"spin":          p.spin(),
	}
	p.device.Fit(&o.rough, p.pane, gpu.OneByte)
	p.device.Fit(&o.smooth, p.pane, gpu.OneByte).Use()
	p.drawFullScreen(gpu.Replace, "obscurance", u)
	for _, axis := range []mgl32.Vec2{{2, 0}, {0, 2}} {
		o.rough, o.smooth = o.smooth, o.rough
		o.smooth.Use()
		u["source"] = o.rough.Color.Filtered(gpu.Nearest)
		u["axis"] = axis
		p.drawFullScreen(gpu.Replace, "obscurance_blur", u)
	}
	p.world["obscurance_map"] = o.smooth.Color.Filtered(gpu.Nearest)
}

func (o *obscurance) drawNormals(p *pipeline, frame *gpu.Target) {
	if o.bestFit == nil {
		o.bestFit = p.device.NewTexture(gpu.OneFloat, image.Pt(bestFitSide, bestFitSide), 1)
		gpu.Upload(o.bestFit, 0, 0, bestFitLengths())
	}
	p.device.Fit(&o.normals, p.pane, gpu.Bytes).UseWithDepthOf(frame)
	gpu.State{Depth: gpu.MatchDepth}.Set()
	p.programs.pass("model", "normals").Use(p.world, gpu.Uniforms{"best_fit": o.bestFit.Filtered(gpu.Nearest)})
	for _, pt := range slices.DeleteFunc(slices.Clone(p.right.parts), func(pt part) bool { return !p.hides(pt) }) {
		pt.mesh.Draw()
	}
}

// bestFitSide is fine enough that the table's own steps add little to the error.
const bestFitSide = 1024

// bestFitLengths holds, for each direction (x, y, 1) with x and y from 0 to 1, the Z at which it is stored best.
var bestFitLengths = sync.OnceValue(func() []float32 {
	lengths := make([]float32, bestFitSide*bestFitSide)
	textures.Parallel(bestFitSide, func(y int) {
		for x := range y + 1 {
			stored := textures.BestFitNormal(textures.Normal{X: float32(x) + 0.5, Y: float32(y) + 0.5, Z: bestFitSide})
			length := textures.NormalAt(stored[:]).Z
			lengths[y*bestFitSide+x], lengths[x*bestFitSide+y] = length, length
		}
	})
	return lengths
})
