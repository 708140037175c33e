package viewport

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/sky"
	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/cube"
	"patina/viewport/gpu"
)

// backdrop is the sky and the ground, out of focus. That is soft enough to
// shade at the corners of a grid, which costs a fraction of a read at every pixel.
type backdrop struct {
	mesh *gpu.Mesh
	// brightest is the most light at any of the grid's corners.
	brightest float32
	// sharp is the sky in focus, while that is chosen.
	sharp   *gpu.Texture
	sharpOf *sky.Light
}

// matte is the grey, after exposure, that a transparent picture is drawn on before it is taken out again.
const matte = 0.5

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
	b.updateSharp(p)
	colorAt := p.backdropColors()
	b.brightest = 0
	for row := range uint32(backdropRows + 1) {
		for column := range uint32(backdropColumns + 1) {
			at := mgl32.Vec2{float32(column) / backdropColumns, float32(row) / backdropRows}
			color := colorAt(mgl32.Vec2{2*at.X() - 1, 2*at.Y() - 1})
			corners = append(corners, backdropCorner{at, color})
			b.brightest = max(b.brightest, color[0], color[1], color[2])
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
	switch {
	case p.scene.Transparent:
		return func(mgl32.Vec2) materials.RGB { return materials.Grey(matte / p.exposure()) }
	case p.scene.View.Mode != Shaded:
		return func(clip mgl32.Vec2) materials.RGB { return materials.Grey(0.03 * vignette(clip)) }
	case p.scene.stage().Backdrop == stack.StudioPaper:
		return func(clip mgl32.Vec2) materials.RGB {
			// A lamp is aimed at the paper a little below the middle.
			return materials.Grey(0.62 * vignette(clip.Sub(mgl32.Vec2{0, 0.3}).Mul(0.75)) / p.exposure())
		}
	}
	const blurredSide = 64 // a Phong power of 256
	stage := p.scene.stage()
	levels := p.sky.light.Levels
	for len(levels) > 1 && levels[0].Size > blurredSide {
		levels = levels[1:]
	}
	rays := stage.SkyRotation().Mul3(p.backdropRays())
	ground := stage.GroundLight(p.sky.light)
	return func(clip mgl32.Vec2) (color materials.RGB) {
		direction := rays.Mul3x1(clip.Vec3(1)).Normalize()
		// The ground fades into a wider blur, as into haze.
		sharp, hazy := levels[0].Sample(direction), p.sky.light.Ambient[0].Sample(direction)
		haze := 0.8 * textures.Saturate(1-4*direction.Y())
		for c := range color {
			color[c] = textures.Mix(sharp[c]+sharp[3]*ground[c], hazy[c]+hazy[3]*ground[c], haze)
		}
		return color.Scale(vignette(clip))
	}
}

// backdropRays keep their perspective in an orthographic view, or all of the backdrop would be one colour.
func (p *pipeline) backdropRays() mgl32.Mat3 {
	pane, _ := p.scene.Panes()
	camera := p.scene.Camera
	camera.Orthographic = false
	return camera.rays(pane.Size())
}

func (b *backdrop) updateSharp(p *pipeline) {
	var wanted *sky.Light
	if p.scene.stage().Backdrop == stack.SharpSky {
		wanted = p.sky.light
	}
	if wanted == b.sharpOf {
		return
	}
	b.sharp.Free()
	b.sharp = nil
	b.sharpOf = wanted
	if wanted != nil {
		b.sharp = uploadCube(p.device, cube.Chain{wanted.Sharp()})
	}
}

func (b *backdrop) draw(p *pipeline) {
	gpu.State{}.Set()
	if b.sharp == nil || p.scene.Transparent || p.scene.View.Mode != Shaded {
		p.programs.pass("backdrop", "backdrop").Use()
		b.mesh.Draw()
		return
	}
	const brightestDisc = 2000
	sun := p.scene.stage().Sun
	radius := mgl32.DegToRad(sun.Diameter / 2)
	// What is far off moves with the point of the lens that this sample is seen from.
	shift := p.lensShift()
	p.programs.pass("backdrop", "sharp_sky").Use(p.world, gpu.Uniforms{
		"sharp_sky":   b.sharp.Filtered(gpu.Bilinear),
		"rays":        p.backdropRays().Mul3(mgl32.Translate2D(-shift.X(), -shift.Y())),
		"disc_color":  sun.Color.Scale(min(sun.Strength/(radius*radius), brightestDisc)),
		"disc_radius": radius,
	})
	b.mesh.Draw()
}
