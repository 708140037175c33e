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
	dabber
	// views has the view itself, and its mirror image if there is one.
	views []viewCache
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
	stroke := &Stroke{dabber: dabber{brush: brush}}
	for _, v := range views {
		s := viewCache{v, make([]projectedTile, tiles)}
		for i := range s.tiles {
			s.tiles[i].extent = v.extent(i)
		}
		stroke.views = append(stroke.views, s)
	}
	return stroke
}

// From starts the stroke at a place that is painted already, such as the end of the last one.
func (s *Stroke) From(start Sample) { s.begin(start) }

// Through moves the brush through some samples and returns what it leaves on the way.
func (s *Stroke) Through(path ...Sample) Marks {
	dabs := s.along(path)
	var near Marks
	for tile := range s.views[0].tiles {
		if slices.ContainsFunc(s.views, func(in viewCache) bool { return in.tiles[tile].near(dabs) }) {
			near = append(near, mark{tile: tile})
		}
	}
	textures.Parallel(len(near), func(i int) {
		for _, in := range s.views {
			if seen := &in.tiles[near[i].tile]; seen.near(dabs) {
				if seen.pixels == nil {
					seen.setPixels(in.view.locate(near[i].tile))
				}
				near[i].print(s.brush, seen, dabs)
			}
		}
	})
	return near.touched()
}

func (t *projectedTile) near(dabs []dab) bool {
	return slices.ContainsFunc(dabs, func(d dab) bool { return t.extent.reaches(d.at, d.reach) })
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

func (m *mark) print(brush Brush, seen *projectedTile, dabs []dab) {
	for _, d := range dabs {
		if !seen.extent.reaches(d.at, d.reach) {
			continue
		}
		t := brush.tipFor(d, seen.pitch)
		for i, pixel := range seen.pixels {
			x, y := pixel[0]-d.at[0], pixel[1]-d.at[1]
			switch squared := x*x + y*y; {
			case squared >= d.reach*d.reach:
			case t.Stamp == nil:
				m.cover(i, t.round(squared, seen.pitch))
			default:
				m.stamp(i, &t, mgl32.Vec2{x, y})
			}
		}
	}
}

func (m *mark) stamp(texel int, t *tip, offset mgl32.Vec2) {
	cover, colour := t.stamped(offset)
	if !m.cover(texel, cover) || !t.Stamp.Coloured {
		return
	}
	if m.colours == nil {
		m.colours = new([area]materials.RGB)
	}
	m.colours[texel] = m.colours[texel].Mix(colour, cover/m.amount[texel])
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
