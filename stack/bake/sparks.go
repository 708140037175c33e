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

// spark is a small patch that glows.
type spark struct {
	position, normal mgl32.Vec3
	area             float32
	radiance         materials.RGB
}

func (s *spark) power() float32 { return s.area * brightest(s.radiance) }

// sparks lists the glowing texels. A large glow is thinned to some of them.
func (w *world) sparks(shown *stack.Composite) (sparks []spark) {
	const side, most = 1024, 1 << 15
	for object := range w.doc.Objects {
		if !shown.Objects[object].Uses(materials.Emission) {
			continue
		}
		id := stack.ObjectID(object)
		layout := raster.New(w.model, w.doc.PartsOf(id), int(id.Set), side, side)
		tiles := make([][]spark, layout.Count())
		textures.Parallel(len(tiles), func(i int) {
			layout.Within(layout.Bounds(i), func(x, y int, p assets.Point) {
				// A border texel whose centre is off the triangle has none of its area.
				uv := w.model.UVAt(p, int(id.Set)).Mul(side)
				if uv.Sub(mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}).LenSqr() < 1e-4 {
					tiles[i] = w.appendSparks(tiles[i], shown, p, 1.0/(side*side))
				}
			})
		})
		sparks = append(sparks, slices.Concat(tiles...)...)
	}
	return thinned(sparks, most)
}

func (w *world) appendSparks(sparks []spark, shown *stack.Composite, p assets.Point, uvArea float32) []spark {
	m, part := w.doc.MaterialOn(int(p.Part)), &w.model.Parts[p.Part]
	s := spark{radiance: emissionAt(shown, p).Scale(m.EmissionMax)}
	if brightest(s.radiance) <= 0 {
		return sparks
	}
	s.area = part.Face(int(p.Triangle)).Len() * min(uvArea/mgl32.Abs(part.UVArea(int(p.Triangle), int(materials.ObjectUV))), 1)
	if !(s.power() > 0) {
		return sparks
	}
	at := w.spotAt(p)
	s.position, s.normal = w.origin(&at), at.face
	if m.Shader == materials.Fire || m.Shader == materials.Leaves {
		// These are drawn from both sides.
		back := at.behind()
		sparks = append(sparks, spark{w.origin(&back), back.face, s.area, s.radiance})
	}
	return append(sparks, s)
}

// thinned keeps about most sparks, by their power, and enlarges them to give the same light.
func thinned(sparks []spark, most int) (kept []spark) {
	var total, owed float64
	for i := range sparks {
		total += float64(sparks[i].power())
	}
	for _, s := range sparks {
		if owed += float64(s.power()); owed >= total/float64(most) {
			s.area, owed = float32(owed)/brightest(s.radiance), 0
			kept = append(kept, s)
		}
	}
	return kept
}
