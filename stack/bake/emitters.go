package bake

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
)

// emitter is a small patch that glows.
type emitter struct {
	position, normal mgl32.Vec3
	area             float32
	radiance         materials.RGB
}

func (s *emitter) power() float32 { return s.area * brightest(s.radiance) }

// emitters lists the glowing texels. A large glow keeps only some of them.
func (w *world) emitters(shown *stack.Composite) (emitters []emitter) {
	const side, most = 1024, 1 << 15
	for object := range w.doc.Objects {
		if !shown.Objects[object].Uses(materials.Emission) {
			continue
		}
		id := stack.ObjectID(object)
		layout := raster.New(w.model, w.doc.PartsOf(id), int(id.Set), side, side)
		tiles := make([][]emitter, layout.Count())
		textures.Parallel(len(tiles), func(i int) {
			layout.Within(layout.Bounds(i), func(x, y int, p assets.Point) {
				// A border texel whose centre is off the triangle has none of its area.
				uv := w.model.UVAt(p, int(id.Set)).Mul(side)
				if uv.Sub(mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}).LenSqr() < 1e-4 {
					tiles[i] = w.appendEmitters(tiles[i], shown, p, 1.0/(side*side))
				}
			})
		})
		emitters = append(emitters, slices.Concat(tiles...)...)
	}
	return subsample(emitters, most)
}

func (w *world) appendEmitters(emitters []emitter, shown *stack.Composite, p assets.Point, uvArea float32) []emitter {
	m := w.doc.MaterialOn(int(p.Part))
	part := &w.model.Parts[p.Part]
	s := emitter{radiance: emissionAt(shown, p).Scale(m.EmissionMax)}
	if brightest(s.radiance) <= 0 {
		return emitters
	}
	s.area = part.Face(int(p.Triangle)).Len() * min(uvArea/mgl32.Abs(part.UVArea(int(p.Triangle), int(materials.ObjectUV))), 1)
	if !(s.power() > 0) {
		return emitters
	}
	at := w.surfaceAt(p)
	s.position = w.origin(&at)
	s.normal = at.face
	if m.Shader == materials.Fire || m.Shader == materials.Leaves {
		// These are drawn from both sides.
		back := at.behind()
		emitters = append(emitters, emitter{w.origin(&back), back.face, s.area, s.radiance})
	}
	return append(emitters, s)
}

// subsample keeps about most emitters, by their power, and enlarges them to give the same light.
func subsample(emitters []emitter, most int) (kept []emitter) {
	var total, owed float64
	for i := range emitters {
		total += float64(emitters[i].power())
	}
	for _, s := range emitters {
		owed += float64(s.power())
		if owed >= total/float64(most) {
			s.area = float32(owed) / brightest(s.radiance)
			owed = 0
			kept = append(kept, s)
		}
	}
	return kept
}
