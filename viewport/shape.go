package viewport

import (
	"runtime"
	"sync"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

type box struct{ low, high mgl32.Vec3 }

var emptyBox = box{
	mgl32.Vec3{mgl32.InfPos, mgl32.InfPos, mgl32.InfPos},
	mgl32.Vec3{mgl32.InfNeg, mgl32.InfNeg, mgl32.InfNeg},
}

func (b *box) add(point mgl32.Vec3) {
	for axis, at := range point {
		b.low[axis], b.high[axis] = min(b.low[axis], at), max(b.high[axis], at)
	}
}

func (b box) size() mgl32.Vec3   { return b.high.Sub(b.low) }
func (b box) centre() mgl32.Vec3 { return b.low.Add(b.high).Mul(0.5) }
func (b box) radius() float32    { return max(b.size().Len()/2, 1e-6) }

func (b box) longestSide() float32 {
	size := b.size()
	return max(size[0], size[1], size[2], 1e-6)
}

func (b box) corners() (corners [8]mgl32.Vec3) {
	for i := range corners {
		for axis := range 3 {
			corners[i][axis] = [2]mgl32.Vec3{b.low, b.high}[i>>axis&1][axis]
		}
	}
	return corners
}

// around returns the box that holds a copy of b for each item.
func (b box) around(items []Item) box {
	if len(items) == 0 {
		return b
	}
	all := emptyBox
	for _, item := range items {
		all.add(b.low.Add(item.Offset))
		all.add(b.high.Add(item.Offset))
	}
	return all
}

// shape is what cameras and lights need to know of a model's extent.
type shape struct {
	box
	parts []box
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
	s := &shape{box: emptyBox}
	for _, part := range model.Parts {
		b := emptyBox
		for i := range part.Vertices {
			b.add(part.Vertices[i].Position)
		}
		if len(part.Vertices) > 0 {
			s.add(b.low)
			s.add(b.high)
		}
		s.parts = append(s.parts, b)
	}
	if s.box == emptyBox {
		s.box = box{}
	}
	s.extremes = extremes(model, s.size())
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
