package shapes

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

func closedModels() map[string]*assets.Model {
	drum := Profile{{0, 1}, {1, 1}, {1, 0}, {0, 0}}
	rod := func(t float32) (mgl32.Vec3, float32) { return mgl32.Vec3{0, 10 * t, 0}, 0.1 }
	return map[string]*assets.Model{
		"sphere": Sphere(), "cube": Cube(), "ball": MaterialBall(), "shrine": Shrine(),
		"prism": Assemble(Part{Shape: Prism(6, 0.001, drum.Bevel(0.001))}),
		"beam":  Assemble(Part{Shape: Beam(1, 2, 3, 0.01).Roll(20).Move(1, 2, 3)}),
		"tube":  Assemble(Part{Shape: Tube(64, 4, rod)}),
	}
}

func eachTriangle(m *assets.Model, visit func(a, b, c assets.Vertex)) {
	for _, p := range m.Parts {
		for i := 0; i < len(p.Indices); i += 3 {
			visit(p.Vertices[p.Indices[i]], p.Vertices[p.Indices[i+1]], p.Vertices[p.Indices[i+2]])
		}
	}
}

func TestSolidsEncloseTheirVolume(t *testing.T) {
	models := closedModels()
	for name, want := range map[string]float64{
		"sphere": math.Pi / 6, "cube": 1, "prism": 2 * math.Sqrt(3), "beam": 6, "tube": math.Pi / 10,
	} {
		var volume float64
		eachTriangle(models[name], func(a, b, c assets.Vertex) {
			volume += float64(a.Position.Dot(b.Position.Cross(c.Position))) / 6
		})
		if math.Abs(volume/want-1) > 0.01 {
			t.Errorf("%s encloses %.4f, want %.4f", name, volume, want)
		}
	}
}

func TestNormalsAndUVsFaceTheFront(t *testing.T) {
	for name, model := range closedModels() {
		eachTriangle(model, func(a, b, c assets.Vertex) {
			front := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)).Normalize()
			for _, v := range []assets.Vertex{a, b, c} {
				if !(v.Normal.Dot(front) > 0) || mgl32.Abs(v.Normal.Len()-1) > 1e-4 {
					t.Fatalf("%s: normal %v on a triangle that faces %v", name, v.Normal, front)
				}
			}
			for set := range a.UV {
				// V runs down, so an unmirrored triangle winds clockwise.
				p, q := b.UV[set].Sub(a.UV[set]), c.UV[set].Sub(a.UV[set])
				if p[0]*q[1] >= p[1]*q[0] {
					t.Fatalf("%s: UV set %d is mirrored or flat at %v", name, set, a.Position)
				}
			}
		})
	}
}

func TestIslandsKeepApartInsideTheSquare(t *testing.T) {
	var parts []Part
	for i := range 60 {
		parts = append(parts, Part{Shape: Rectangle(0.1+float32(i%7), 0.2+float32(i%5))})
	}
	var boxes [][2]mgl32.Vec2
	for _, part := range Assemble(parts...).Parts {
		a, b := part.Vertices[0].UV[1], part.Vertices[3].UV[1]
		low := mgl32.Vec2{min(a[0], b[0]), min(a[1], b[1])}
		high := mgl32.Vec2{max(a[0], b[0]), max(a[1], b[1])}
		if min(low[0], low[1]) < 0 || max(high[0], high[1]) > 1 {
			t.Fatalf("an island spans %v to %v", low, high)
		}
		for _, other := range boxes {
			gap := max(low[0]-other[1][0], low[1]-other[1][1], other[0][0]-high[0], other[0][1]-high[1])
			if gap < 0.99*gutter {
				t.Fatalf("two islands are %v apart", gap)
			}
		}
		boxes = append(boxes, [2]mgl32.Vec2{low, high})
	}
}
