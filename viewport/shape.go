package viewport

import (
	"runtime"
	"sync"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// shape is what cameras and lights need to know of a model's extent.
type shape struct {
	assets.Box
	parts []assets.Box
	// extremes are the vertices that reach furthest in 26 directions. They
	// frame a round or tapering model more closely than its box's corners.
	extremes []mgl32.Vec3
}

// knownShapes remembers each model's shape for as long as the model lives.
var knownShapes sync.Map

// Measure visits every vertex of a model now, so that framing it later is quick.
func Measure(model *assets.Model) { shapeOf(model) }

func shapeOf(model *assets.Model) *shape {
	key := weak.Make(model)
	if known, ok := knownShapes.Load(key); ok {
		return known.(*shape)
	}
	s := measure(model)
	knownShapes.Store(key, s)
	runtime.AddCleanup(model, func(key weak.Pointer[assets.Model]) { knownShapes.Delete(key) }, key)
	return s
}

func measure(model *assets.Model) *shape {
	s := &shape{Box: assets.EmptyBox}
	for _, part := range model.Parts {
		b := part.Bounds()
		if len(part.Vertices) > 0 {
			s.Add(b.Low)
			s.Add(b.High)
		}
		s.parts = append(s.parts, b)
	}
	if s.Box == assets.EmptyBox {
		s.Box = assets.Box{}
	}
	s.extremes = extremes(model, s.Size())
	return s
}

func extremes(model *assets.Model, size mgl32.Vec3) []mgl32.Vec3 {
	const pairs = 13 // of opposite directions, through a cube's faces, edges and corners
	var (
		directions [pairs]mgl32.Vec3
		reach      [2 * pairs]float32
		found      = make([]mgl32.Vec3, 2*pairs)
	)
	for i := range directions {
		for axis, step := range [3]int{i%3 - 1, i/3%3 - 1, i/9 - 1} {
			directions[i][axis] = float32(step) / max(size[axis], 1e-6)
		}
		reach[2*i], reach[2*i+1] = mgl32.InfNeg, mgl32.InfPos
	}
	for _, part := range model.Parts {
		for v := range part.Vertices {
			p := &part.Vertices[v].Position
			for i := range directions {
				along := p[0]*directions[i][0] + p[1]*directions[i][1] + p[2]*directions[i][2]
				if along > reach[2*i] {
					reach[2*i], found[2*i] = along, *p
				}
				if along < reach[2*i+1] {
					reach[2*i+1], found[2*i+1] = along, *p
				}
			}
		}
	}
	return found
}

// of narrows the shape to the box of some parts.
func (s *shape) of(parts []int) *shape {
	narrowed := &shape{Box: assets.EmptyBox, parts: s.parts}
	for _, part := range parts {
		narrowed.Add(s.parts[part].Low)
		narrowed.Add(s.parts[part].High)
	}
	if !s.Holds(narrowed.Box) || parts == nil {
		return s
	}
	for _, p := range s.extremes {
		for axis := range p {
			p[axis] = mgl32.Clamp(p[axis], narrowed.Low[axis], narrowed.High[axis])
		}
		narrowed.extremes = append(narrowed.extremes, p)
	}
	return narrowed
}

// outline returns the extreme points of every item.
func (s *shape) outline(items []Item) []mgl32.Vec3 {
	if len(items) == 0 {
		return s.extremes
	}
	var points []mgl32.Vec3
	for _, item := range items {
		for _, p := range s.extremes {
			points = append(points, p.Add(item.Offset))
		}
	}
	return points
}

// around returns the box that holds a copy of the shape for each item.
func (s *shape) around(items []Item) assets.Box {
	if len(items) == 0 {
		return s.Box
	}
	all := assets.EmptyBox
	for _, item := range items {
		all.Add(s.Low.Add(item.Offset))
		all.Add(s.High.Add(item.Offset))
	}
	return all
}
