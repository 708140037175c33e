package viewport

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/viewport/gpu"
)

// ground is an endless floor under the items. The backdrop shows its colour
// already, so it only takes away the light that they hide.
type ground struct {
	layout  layout
	contact *gpu.Texture
	// area is what the contact map covers.
	area assets.Box
}

func (g *ground) draw(p *pipeline) {
	stage := p.scene.stage()
	bounds := p.scene.Bounds()
	if !stage.Ground || p.scene.Camera.Eye().Y() <= bounds.Low.Y() {
		return
	}
	if now := p.scene.layout(); !now.equal(g.layout) {
		contact := castContactShadow(now, bounds)
		g.contact.Free()
		g.layout = now
		g.area = contact.area
		g.contact = p.device.NewTexture(gpu.OneByte, contact.size, 1)
		gpu.Upload(g.contact, 0, 0, contact.open)
	}
	toward := stage.SunDirection()
	var share materials.RGB
	for c, sky := range p.sky.light.Overhead() {
		sun := stage.Sun.Color[c] * stage.Sun.Strength * max(toward.Y(), 0)
		share[c] = sun / max(sun+sky, 1e-9)
	}
	floor := g.extent(bounds, toward)
	size := g.area.Size()
	gpu.State{Blend: gpu.Multiply, Depth: gpu.TestDepth}.Set()
	p.program("ground", "ground", switchIf(stage.Shadows, "SHADOWS")...).Use(p.world, gpu.Uniforms{
		"floor_corner": floor.Low, "floor_size": mgl32.Vec2{floor.Size().X(), floor.Size().Z()},
		"contact_map":       g.contact.Filtered(gpu.Bilinear),
		"contact_placement": mgl32.Vec4{1 / size.X(), 1 / size.Z(), -g.area.Low.X() / size.X(), -g.area.Low.Z() / size.Z()},
		"sun_share":         share,
	})
	p.quad.Draw()
}

// extent is the part of the floor that can be in shade. A shadow longer than that fades out.
func (g *ground) extent(bounds assets.Box, toward mgl32.Vec3) assets.Box {
	const lowestSun, beyond = 0.12, 1.2
	floor := g.area
	for _, corner := range bounds.Corners() {
		cast := corner.Sub(toward.Mul(beyond * (corner.Y() - bounds.Low.Y()) / max(toward.Y(), lowestSun)))
		floor.Add(mgl32.Vec3{cast.X(), bounds.Low.Y(), cast.Z()})
	}
	return floor
}
