package viewport

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/viewport/gpu"
)

// ground is an endless floor under the items. The backdrop shows its colour
// already, so it only takes away the light that they hide.
type ground struct {
	layout  layout
	floor   float32
	contact *gpu.Texture
	// area is what the contact map covers.
	area assets.Box
}

// aboveFloor is the box around all of the items that is not buried.
func (s Scene) aboveFloor() assets.Box {
	bounds := s.Bounds()
	bounds.Low[1] = s.stage().FloorUnder(bounds)
	return bounds
}

func (s Scene) showsFloor() bool {
	return s.View.Mode == Shaded && s.stage().Ground && s.Camera.Eye().Y() > s.aboveFloor().Low.Y()
}

// drawDepth hides the buried share of the model. The floor reaches under the eye, so that no line of sight gets past it.
func (g *ground) drawDepth(p *pipeline) {
	floor := p.scene.aboveFloor()
	eye := p.scene.Camera.Eye()
	floor.Add(mgl32.Vec3{eye.X(), floor.Low.Y(), eye.Z()})
	gpu.State{Blend: gpu.Keep, Depth: gpu.WriteDepth, Unclipped: true}.Set()
	p.program("ground", "depth").Use(p.world, floorUniforms(floor))
	p.quad.Draw()
}

func floorUniforms(floor assets.Box) gpu.Uniforms {
	return gpu.Uniforms{"floor_corner": floor.Low, "floor_size": mgl32.Vec2{floor.Size().X(), floor.Size().Z()}}
}

func (g *ground) draw(p *pipeline, depth gpu.DepthUse) {
	stage := p.scene.stage()
	bounds := p.scene.aboveFloor()
	if now := p.scene.layout(); !now.equal(g.layout) || bounds.Low.Y() != g.floor {
		contact := castContactShadow(now, bounds)
		g.contact.Free()
		*g = ground{layout: now, floor: bounds.Low.Y(), area: contact.area, contact: p.device.NewTexture(gpu.OneByte, contact.size, 1)}
		gpu.Upload(g.contact, 0, 0, contact.open)
	}
	var share materials.RGB
	for c, sky := range p.sky.light.Overhead() {
		sun := stage.Sun.Color[c] * stage.Sun.Strength * max(stage.SunDirection().Y(), 0)
		share[c] = sun / max(sun+sky, 1e-9)
	}
	if p.scene.Transparent {
		share = materials.Grey(share.Luminance()) // one alpha cannot hold the blue of a shadow
	}
	size := g.area.Size()
	gpu.State{Blend: gpu.Multiply, Depth: depth, Unclipped: true}.Set()
	p.program("ground", "ground", p.shadowSwitches(p.softensFloor(), true)...).Use(p.world, floorUniforms(g.extent(p.scene)), gpu.Uniforms{
		"contact_map":       g.contact.Filtered(gpu.Bilinear),
		"contact_placement": mgl32.Vec4{1 / size.X(), 1 / size.Z(), -g.area.Low.X() / size.X(), -g.area.Low.Z() / size.Z()},
		"contact_strength":  p.contactStrength(),
		"sun_share":         share,
	})
	p.quad.Draw()
}

// contactStrength is how much of the sky the model keeps from the floor under it.
func (p *pipeline) contactStrength() float32 {
	switch {
	case slices.ContainsFunc(p.right.parts, p.hides):
		return 1
	case slices.ContainsFunc(p.right.parts, part.isGlass):
		return 0.5
	}
	return 0
}

// extent is the part of the floor that can be in shade. A shadow longer than that fades out.
func (g *ground) extent(scene Scene) assets.Box {
	const lowestSun, beyond, canopyReach = 0.12, 1.2, 3
	stage := scene.stage()
	bounds := scene.aboveFloor()
	toward := stage.SunDirection()
	floor := g.area
	add := func(at mgl32.Vec3, margin float32) {
		floor.Add(mgl32.Vec3{at.X() - margin, bounds.Low.Y(), at.Z() - margin})
		floor.Add(mgl32.Vec3{at.X() + margin, bounds.Low.Y(), at.Z() + margin})
	}
	for _, corner := range bounds.Corners() {
		length := beyond * (corner.Y() - bounds.Low.Y()) / max(toward.Y(), lowestSun)
		add(corner.Sub(toward.Mul(length)), length*tangent(stage.Sun.Diameter/2))
	}
	if stage.Shadows && stage.Canopy != "" {
		add(bounds.Centre(), canopyReach*bounds.LongestSide())
	}
	return floor
}
