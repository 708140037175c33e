package viewport

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/sky"
	"patina/materials"
	"patina/textures"
	"patina/viewport/gpu"
)

const shadowSide = 2048

// shadow is the sun's depth map. It is drawn again only when the sun or what blocks it changes.
type shadow struct {
	target  *gpu.Target
	toward  mgl32.Vec3
	layout  layout
	casters []caster
}

// caster is what decides a part's outline.
type caster struct {
	hides         bool
	zones, relief *textures.Tiled
	tiling        materials.Transform
}

func (s *shadow) update(p *pipeline) {
	toward := pointOfSun(p.scene.stage().SunDirection(), p.scene.stage().Sun.Diameter, p.samples)
	camera, texel := sunCamera(toward, p.scene.Bounds())
	casters := make([]caster, len(p.right.parts))
	for i, pt := range p.right.parts {
		casters[i].hides = p.hides(pt)
		if pt.hasHoles {
			c := p.right.textures.source()
			casters[i].zones = c.OfPart(pt.index, materials.ZonesMap)
			casters[i].relief = c.OfPart(pt.index, materials.ReliefMap)
			casters[i].tiling = c.Document.MaterialOn(pt.index).ReliefTiling
		}
	}
	now := p.scene.layout()
	if toward != s.toward || !now.equal(s.layout) || !slices.Equal(casters, s.casters) {
		s.toward = toward
		s.layout = now
		s.casters = casters
		p.device.Fit(&s.target, image.Pt(shadowSide, shadowSide), gpu.Depth).ClearDepth()
		p.drawDepth(p.right, gpu.Uniforms{"camera": camera, "has_height": mgl32.Vec2{}})
	}
	p.world["shadow_map"] = s.target.Depth.Filtered(gpu.Shadow)
	p.world["shadow_matrix"] = mgl32.Translate3D(0.5, 0.5, 0.5).Mul4(mgl32.Scale3D(0.5, 0.5, 0.5)).Mul4(camera)
	p.world["shadow_tap"] = discPoint(p.samples).Mul(1.2 / shadowSide)
	p.world["shadow_texel"] = texel
}

// pointOfSun gives each sample its own part of a wide sun, so that shadows
// soften with distance. The map's filter is blur enough for a small one.
func pointOfSun(centre mgl32.Vec3, diameter float32, sample int) mgl32.Vec3 {
	const small = 1 // degree
	if diameter <= small {
		return centre
	}
	at := discPoint(sample).Mul(float32(math.Tan(float64(mgl32.DegToRad(min(diameter, 120) / 2)))))
	right, up, _ := facing(centre).Axes()
	return centre.Add(right.Mul(at.X())).Add(up.Mul(at.Y())).Normalize()
}

// facing is a camera that looks from a direction.
func facing(from mgl32.Vec3) Camera {
	yaw, pitch := sky.Angles(from)
	return Camera{Yaw: yaw, Pitch: pitch}
}

// sunCamera fits the map about a box, with an empty rim for lookups that fall
// outside. Texel is the larger side of one, in the world.
func sunCamera(toward mgl32.Vec3, bounds assets.Box) (camera mgl32.Mat4, texel float32) {
	view := mgl32.Mat3FromRows(facing(toward).Axes())
	seen := assets.EmptyBox
	for _, corner := range bounds.Corners() {
		seen.Add(view.Mul3x1(corner))
	}
	rim := 0.01 * seen.LongestSide()
	low := seen.Low.Sub(mgl32.Vec3{rim, rim, rim})
	high := seen.High.Add(mgl32.Vec3{rim, rim, rim})
	camera = mgl32.Ortho(low[0], high[0], low[1], high[1], -high[2], -low[2]).Mul4(view.Mat4())
	return camera, max(high[0]-low[0], high[1]-low[1]) / shadowSide
}
