package bake

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/rays"
	"patina/materials"
	"patina/textures"
)

// curvature is a half where the surface is flat, lighter on edges and darker in cavities.
//
// Vertex normals give the bend of smooth surfaces. They know nothing of hard
// edges or of pieces that only meet, so short rays skim the surface for those:
// under it they find edges, and over it cavities.
func (w *world) curvature(options Options, parts []int) measure {
	radius := min(cmp.Or(options.Distance, w.size/160), w.size)
	bends := make([][]float32, len(w.model.Parts))
	textures.Parallel(len(parts), func(i int) { bends[parts[i]] = vertexBends(&w.model.Parts[parts[i]]) })
	skimming := func(u float64) float64 { return 0.05 + 0.45*u }
	return measure{components: 1, noisy: true, probe: func(l lattice, pass int) probe {
		scene := w.everything()
		pattern := l.directions(pass, skimming)
		return func(t *texel) materials.RGB {
			s := w.surfaceAt(t.Point)
			directions := pattern.at(t.x, t.y)
			corners := w.model.Parts[t.Part].Indices[3*t.Triangle:]
			bend := bends[t.Part]
			smooth := radius * ((1-t.B-t.C)*bend[corners[0]] + t.B*bend[corners[1]] + t.C*bend[corners[2]])
			edges := w.creases(scene, &t.fan, s.behind(), directions, radius, true)
			cavities := w.creases(scene, &t.fan, s, directions, radius, false)
			sum := 5*(edges-cavities) + smooth
			// This squeezes any sum into 0 to 1.
			return materials.RGB{0.5 + 0.5*sum/float32(math.Sqrt(float64(1+sum*sum)))}
		}
	}}
}

// creases weighs the surfaces that rays meet, from the back or the front, by how
// near they are and how far they turn. A thin plate's far side thus counts for nothing.
func (w *world) creases(
	scene *rays.Scene, fan *rays.Fan, s surfacePoint, directions []mgl32.Vec3, radius float32, back bool,
) (sum float32) {
	shading := s.normal
	s.normal = s.face
	w.aim(fan, &s, directions, radius)
	scene.ClosestIn(fan, func(_ int, hit rays.Hit) {
		if hit.Back == back {
			cos := assets.Unit(w.model.NormalAt(hit.Point)).Dot(shading)
			sum += min(2*(1-cos*cos), 1) * (1 - hit.Distance/radius)
		}
	})
	return sum / float32(len(directions))
}

// vertexBends estimates the mean curvature at each vertex, from how fast the
// normal turns across the triangles around it.
func vertexBends(part *assets.Part) []float32 {
	points := part.Weld(assets.ByPositionAndNormal)
	bends, areas := make([]float32, len(points)), make([]float32, len(points))
	for t := range len(part.Indices) / 3 {
		// Half the divergence of the interpolated normal, times the triangle's area.
		a, b, c := part.Corners(t)
		face := part.Face(t)
		turning := a.Normal.Cross(c.Position.Sub(b.Position)).
			Add(b.Normal.Cross(a.Position.Sub(c.Position))).
			Add(c.Normal.Cross(b.Position.Sub(a.Position)))
		bend := -turning.Dot(assets.Unit(face)) / 4
		area := face.Len()
		for _, index := range part.Indices[3*t:][:3] {
			bends[points[index]] += bend
			areas[points[index]] += area
		}
	}
	// A welded vertex follows the one that it is welded to.
	for i, point := range points {
		if int(point) == i {
			bends[i] /= max(areas[i], 1e-30)
		}
		bends[i] = bends[point]
	}
	return bends
}
