package viewport

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/textures"
	"patina/viewport/gpu"
)

// backdrop is the sky and the ground, out of focus. That is soft enough to
// shade at the corners of a grid, which costs a fraction of a read at every pixel.
type backdrop struct{ mesh *gpu.Mesh }

const backdropColumns, backdropRows = 16, 24

type backdropCorner struct {
	at    mgl32.Vec2
	color materials.RGB
}

func (b *backdrop) update(p *pipeline) {
	var (
		corners []backdropCorner
		indices []uint32
	)
	color := p.backdropColors()
	for row := range uint32(backdropRows + 1) {
		for column := range uint32(backdropColumns + 1) {
			at := mgl32.Vec2{float32(column) / backdropColumns, float32(row) / backdropRows}
			corners = append(corners, backdropCorner{at, color(mgl32.Vec2{2*at.X() - 1, 2*at.Y() - 1})})
			if row < backdropRows && column < backdropColumns {
				i := row*(backdropColumns+1) + column
				below := i + backdropColumns + 1
				indices = append(indices, i, i+1, below, below, i+1, below+1)
			}
		}
	}
	if b.mesh != nil {
		b.mesh.Free()
	}
	b.mesh = gpu.NewMesh(p.device, corners, indices, 2, 3)
}

// backdropColors returns the colour at each point of clip space.
func (p *pipeline) backdropColors() func(mgl32.Vec2) materials.RGB {
	// Darker corners hold the eye on the model.
	vignette := func(clip mgl32.Vec2) float32 { return 1 / (1 + 0.45*clip.LenSqr()) }
	if p.scene.View.Mode != Shaded {
		return func(clip mgl32.Vec2) materials.RGB { return materials.Grey(0.03 * vignette(clip)) }
	}
	const blurredSide = 64 // a Phong power of 256
	stage := p.scene.stage()
	levels := p.sky.light.Levels
	for len(levels) > 1 && levels[0].Size > blurredSide {
		levels = levels[1:]
	}
	pane, _ := p.scene.Panes()
	camera := p.scene.Camera
	camera.Orthographic = false // or all of it would be one colour
	rays := stage.SkyRotation().Mul3(camera.rays(pane.Size()))
	ground := stage.GroundLight(p.sky.light)
	return func(clip mgl32.Vec2) (color materials.RGB) {
		direction := rays.Mul3x1(clip.Vec3(1)).Normalize()
		// The ground fades into a wider blur, as into haze.
		sharp, hazy := levels[0].Sample(direction), p.sky.light.Ambient[0].Sample(direction)
		haze := 0.5 * textures.Saturate(1-4*direction.Y())
		for c := range color {
			color[c] = textures.Mix(sharp[c]+sharp[3]*ground[c], hazy[c]+hazy[3]*ground[c], haze)
		}
		return color.Scale(vignette(clip))
	}
}

func (b *backdrop) draw(p *pipeline) {
	gpu.State{Depth: gpu.TestDepth}.Set()
	p.program("backdrop", "backdrop").Use()
	b.mesh.Draw()
}
