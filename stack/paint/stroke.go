package paint

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/rays"
	"patina/materials"
	"patina/textures"
)

// Mirror is the axis that a stroke is mirrored across.
type Mirror int

// The mirrors. They stand at the middle of the model, or of the texture in the 2D view.
const (
	NoMirror Mirror = iota
	MirrorX
	MirrorY
	MirrorZ
)

// Stroke is one press of the brush, during which the view stays still.
type Stroke struct {
	brush Brush
	// views has the view itself, and its mirror image if there is one.
	views []viewCache
	begun bool
	last  mgl32.Vec2
	// untilDab is how much further the pointer must go before the next dab.
	untilDab float32
}

// viewCache is a view, with what the stroke has worked out for each tile in it.
type viewCache struct {
	view  view
	tiles []projectedTile
}

type projectedTile struct {
	extent span
	pixels *[area]mgl32.Vec2
	// pitch is about how many pixels apart the texels are.
	pitch float32
}

// OnModel starts a stroke on whatever of the surface a lens sees past the blocker, which is the whole model.
func (u *Unwrap) OnModel(brush Brush, lens Lens, blocker *rays.Scene, mirror Mirror, middle mgl32.Vec3) *Stroke {
	views := []view{modelView{u, lens, blocker}}
	if mirror != NoMirror {
		axis := int(mirror - MirrorX)
		views = append(views, modelView{u, lens.mirrored(axis, middle[axis]), blocker})
	}
	return newStroke(brush, len(u.boxes), views)
}

// OnSheet starts a stroke on a texture that is shown between two pixels.
func OnSheet(brush Brush, grid textures.Grid, topLeft, bottomRight mgl32.Vec2, mirror Mirror) *Stroke {
	views := []view{sheetView{grid, topLeft, bottomRight}}
	if mirror != NoMirror {
		axis := int(mirror-MirrorX) % 2
		topLeft[axis], bottomRight[axis] = bottomRight[axis], topLeft[axis]
		views = append(views, sheetView{grid, topLeft, bottomRight})
	}
	return newStroke(brush, grid.Count(), views)
}

func newStroke(brush Brush, tiles int, views []view) *Stroke {
	stroke := &Stroke{brush: brush}
	for _, v := range views {
		s := viewCache{v, make([]projectedTile, tiles)}
		for i := range s.tiles {
			s.tiles[i].extent = v.extent(i)
		}
		stroke.views = append(stroke.views, s)
	}
	return stroke
}

// Through moves the brush through some pixels and returns what it leaves on the way.
func (s *Stroke) Through(path ...mgl32.Vec2) Marks {
	dabs := s.dabs(path)
	reach := s.brush.reach()
	var near Marks
	for tile := range s.views[0].tiles {
		if slices.ContainsFunc(s.views, func(in viewCache) bool { return in.tiles[tile].near(dabs, reach) }) {
			near = append(near, mark{tile: tile})
		}
	}
	textures.Parallel(len(near), func(i int) {
		for _, in := range s.views {
			if seen := &in.tiles[near[i].tile]; seen.near(dabs, reach) {
				if seen.pixels == nil {
					seen.setPixels(in.view.locate(near[i].tile))
				}
				near[i].dab(s.brush.tipFor(seen.pitch), seen, dabs)
			}
		}
	})
	return near.touched()
}

// dabs spaces dabs evenly along the path, however its points are spaced.
func (s *Stroke) dabs(path []mgl32.Vec2) (dabs []mgl32.Vec2) {
	gap := max(s.brush.Spacing*s.brush.Size, 0.5)
	for _, to := range path {
		if !s.begun {
			s.begun = true
			s.last = to
			s.untilDab = gap
			dabs = append(dabs, to)
		}
		leg := to.Sub(s.last)
		length := leg.Len()
		for ; s.untilDab <= length; s.untilDab += gap {
			dabs = append(dabs, s.last.Add(leg.Mul(s.untilDab/length)))
		}
		s.last, s.untilDab = to, s.untilDab-length
	}
	return dabs
}

func (t *projectedTile) near(dabs []mgl32.Vec2, reach float32) bool {
	return slices.ContainsFunc(dabs, func(dab mgl32.Vec2) bool { return t.extent.reaches(dab, reach) })
}

func (t *projectedTile) setPixels(pixels *[area]mgl32.Vec2) {
	t.pixels, t.extent = pixels, noSpan
	var steps []float32
	for i, p := range pixels {
		if p == nowhere {
			continue
		}
		// The median of a few steps ignores those that jump between islands or lie in a margin.
		t.extent.grow(p)
		if i%(side+3) == 0 && i+1 < area && pixels[i+1] != nowhere && pixels[i+1] != p {
			steps = append(steps, pixels[i+1].Sub(p).Len())
		}
	}
	t.pitch = 1
	if steps != nil {
		slices.Sort(steps)
		t.pitch = steps[len(steps)/2]
	}
}

func (m *mark) dab(t tip, seen *projectedTile, dabs []mgl32.Vec2) {
	reach := t.reach()
	for _, centre := range dabs {
		if !seen.extent.reaches(centre, reach) {
			continue
		}
		for i, pixel := range seen.pixels {
			x, y := pixel[0]-centre[0], pixel[1]-centre[1]
			if squared := x*x + y*y; squared >= reach*reach {
				continue
			} else if t.Stamp == nil {
				m.cover(i, t.round(squared, seen.pitch))
			} else if cover, colour := t.stamped(mgl32.Vec2{x, y}); m.cover(i, cover) && t.Stamp.Coloured {
				if m.colours == nil {
					m.colours = new([area]materials.RGB)
				}
				m.colours[i] = m.colours[i].Mix(colour, cover/m.amount[i])
			}
		}
	}
}

// cover lays more paint on a texel, and reports whether there was any.
func (m *mark) cover(texel int, by float32) bool {
	if by <= 0 {
		return false
	}
	if m.amount == nil {
		m.amount = new([area]float32)
	}
	m.amount[texel] += by * (1 - m.amount[texel])
	return true
}
