package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

func (p *pipeline) cameraMatrix() mgl32.Mat4 {
	pane, _ := p.scene.Panes()
	return p.scene.Camera.matrix(pane.Size(), p.near, p.far)
}

// jitteredCamera sees the next sample from its own place in the pixel, and on the lens.
func (p *pipeline) jitteredCamera() mgl32.Mat4 {
	const filterRadius = 0.62 // in pixels; a disc a little wider than a pixel
	inPixel := discPoint(p.samples).Mul(2 * filterRadius)
	onLens := p.lensShift()
	shift := onLens.Add(mgl32.Vec2{inPixel.X() / float32(p.pane.X), inPixel.Y() / float32(p.pane.Y)})
	camera := mgl32.Translate3D(shift.X(), shift.Y(), 0).Mul4(p.cameraMatrix())
	// Clip space's W is depth, so this takes the lens's shift back in full at the target's.
	for axis, along := range onLens {
		camera.Set(axis, 3, camera.At(axis, 3)-along*p.scene.Camera.Distance)
	}
	return camera
}

// lensShift is how far depth of field moves what is very far off in the next sample, in clip space.
func (p *pipeline) lensShift() mgl32.Vec2 {
	const widest = 0.07
	if p.scene.Camera.Orthographic || p.scene.View.Mode != Shaded {
		return mgl32.Vec2{}
	}
	at := discPoint(p.samples).Mul(widest * p.scene.stage().DepthOfField)
	return mgl32.Vec2{at.X() * float32(p.pane.Y) / float32(p.pane.X), at.Y()}
}

// spin turns a shader's pattern of reads for each sample, so that the samples fill one another's gaps. It counts turns.
func (p *pipeline) spin() float32 {
	_, turn := math.Modf(math.Phi * float64(p.samples))
	return float32(turn)
}

// discPoint spreads the samples evenly over the unit disc, however many there are. The first is its centre.
func discPoint(sample int) mgl32.Vec2 {
	const plastic = 1.324717957244746 // its powers give the R2 sequence (Roberts 2018)
	_, area := math.Modf(float64(sample) / plastic)
	sin, cos := math.Sincos(2 * math.Pi * float64(sample) / (plastic * plastic))
	return mgl32.Vec2{float32(cos), float32(sin)}.Mul(float32(math.Sqrt(area)))
}
