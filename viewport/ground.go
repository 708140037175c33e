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
	// outline has the middle of each voxel of one item, and voxel is their side.
	outline []mgl32.Vec3
	voxel   float32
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
	p.programs.pass("ground", "depth").Use(p.world, gpu.Uniforms{"floor_placement": baseOf(floor)})
	p.quad.Draw()
}

// baseOf takes the unit square to the base of a box.
func baseOf(box assets.Box) mgl32.Mat3 {
	return mgl32.Mat3FromCols(mgl32.Vec3{box.Size().X(), 0, 0}, mgl32.Vec3{0, 0, box.Size().Z()}, box.Low)
}

func (g *ground) update(p *pipeline) {
	bounds := p.scene.aboveFloor()
	now := p.scene.layout()
	if now.equal(g.layout) && bounds.Low.Y() == g.floor {
		return
	}
	contact := castContactShadow(now, bounds)
	g.contact.Free()
	*g = ground{
		layout: now, floor: bounds.Low.Y(), area: contact.area, outline: contact.outline, voxel: contact.cell,
		contact: p.device.NewTexture(gpu.OneByte, contact.size, 1),
	}
	gpu.Upload(g.contact, 0, 0, contact.open)
}

// draw takes away the sky and the sun in a pass each, since the sun's costs the most and covers the least.
func (g *ground) draw(p *pipeline) {
	g.update(p)
	stage := p.scene.stage()
	var share materials.RGB
	for c, sky := range p.sky.light.Overhead() {
		sun := stage.Sun.Color[c] * stage.Sun.Strength * max(stage.SunDirection().Y(), 0)
		share[c] = sun / max(sun+sky, 1e-9)
	}
	if p.scene.Transparent {
		share = materials.Grey(share.Luminance()) // one alpha cannot hold the blue of a shadow
	}
	size := g.area.Size()
	u := gpu.Uniforms{
		"contact_map":       g.contact.Filtered(gpu.Bilinear),
		"contact_placement": mgl32.Vec4{1 / size.X(), 1 / size.Z(), -g.area.Low.X() / size.X(), -g.area.Low.Z() / size.Z()},
		"contact_strength":  p.contactStrength(),
		"sun_share":         share,
		"floor_placement":   baseOf(g.area),
	}
	gpu.State{Blend: gpu.Multiply, Unclipped: true}.Set()
	p.programs.pass("ground", "ground").Use(p.world, u)
	p.quad.Draw()
	if stage.Shadows {
		u["floor_placement"] = g.aroundShadow(p.scene)
		p.programs.pass("ground", "ground", p.shadowSwitches(p.softensFloor(), true)...).Use(p.world, u)
		p.quad.Draw()
	}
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

// aroundShadow takes the unit square to a rectangle on the floor that lies along the sun's shadow and holds it.
func (g *ground) aroundShadow(scene Scene) mgl32.Mat3 {
	const lowestSun, canopyReach = 0.12, 3
	const rim = 0.1 // the shader fades out in this
	stage := scene.stage()
	toward := stage.SunDirection()
	across, _, _ := facing(toward).Axes()
	toWorld := mgl32.Mat3FromCols(across, mgl32.Vec3{0, 1, 0}, across.Cross(mgl32.Vec3{0, 1, 0}))
	toSun := toWorld.Transpose()
	rise := max(toward.Y(), lowestSun)
	penumbra := tangent(min(stage.Sun.Diameter, 120) / 2)

	ofOne := assets.EmptyBox
	for _, point := range g.outline {
		length := max(point.Y()-g.floor, 0) / rise
		onFloor := toSun.Mul3x1(point.Sub(toward.Mul(length)))
		// A low sun draws a voxel and its penumbra out along the shadow.
		reach := mgl32.Vec3{1, 0, 1 / rise}.Mul(g.voxel + length*penumbra)
		ofOne.Add(onFloor.Sub(reach))
		ofOne.Add(onFloor.Add(reach))
	}
	shadow := assets.EmptyBox
	for _, offset := range g.layout.offsets {
		// What stands higher casts its shadow further.
		moved := toSun.Mul3x1(offset.Sub(toward.Mul(offset.Y() / rise)))
		shadow.Add(ofOne.Low.Add(moved))
		shadow.Add(ofOne.High.Add(moved))
	}
	if bounds := scene.aboveFloor(); stage.Canopy != "" {
		reach := mgl32.Vec3{1, 0, 1}.Mul(canopyReach * bounds.LongestSide())
		shadow.Add(toSun.Mul3x1(bounds.Centre()).Sub(reach))
		shadow.Add(toSun.Mul3x1(bounds.Centre()).Add(reach))
	}
	margin := shadow.Size().Mul(rim)
	shadow = assets.Box{Low: shadow.Low.Sub(margin), High: shadow.High.Add(margin)}
	shadow.Low[1] = g.floor
	return toWorld.Mul3(baseOf(shadow))
}
