package assets

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

func TestTrianglesCoverAConcaveFaceExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		radii := rapid.SliceOfN(rapid.Float32Range(0.1, 1), 3, 40).Draw(t, "radii")
		turn := mgl32.AnglesToQuat(rapid.Float32Range(0, 6).Draw(t, "pitch"), rapid.Float32Range(0, 6).Draw(t, "yaw"), 0, mgl32.XYZ)
		var star []mgl32.Vec3
		var area float32
		step := 2 * math.Pi / float64(len(radii))
		for i, radius := range radii {
			sin, cos := math.Sincos(step * float64(i))
			star = append(star, turn.Rotate(mgl32.Vec3{radius * float32(cos), radius * float32(sin), 0}))
			area += radius * radii[(i+1)%len(radii)] * float32(math.Sin(step)) / 2
		}
		corners := Triangulate(nil, star)
		var covered float32
		for i := 0; i < len(corners); i += 3 {
			a, b, c := star[corners[i]], star[corners[i+1]], star[corners[i+2]]
			covered += b.Sub(a).Cross(c.Sub(a)).Len() / 2
		}
		if len(corners) != 3*(len(star)-2) || mgl32.Abs(covered-area) > 1e-4 {
			t.Fatalf("%d corners cover %v of an area of %v", len(corners), covered, area)
		}
	})
}

// roof is two squares that share an edge along Z, each sloping by some degrees.
// Its U is mirrored about that edge.
func roof(degrees float64) *Part {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	p := &Part{Indices: []uint32{0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4}}
	for _, x := range []float32{-1, 0, 1} {
		for _, z := range []float32{0, 1} {
			at := mgl32.Vec3{x * float32(cos), -mgl32.Abs(x) * float32(sin), z}
			p.Vertices = append(p.Vertices, Vertex{Position: at, UV: [2]mgl32.Vec2{{mgl32.Abs(x), z}, {z, -x}}})
		}
	}
	return p
}

func TestNormalsAreSmoothUnderTheCreaseAndSharpOverIt(t *testing.T) {
	gentle, steep := roof(15), roof(25)
	gentle.MakeNormals(40)
	steep.MakeNormals(40)
	if ridge := gentle.Vertices[2].Normal; len(gentle.Vertices) != 6 || ridge.Sub(mgl32.Vec3{0, 1, 0}).Len() > 1e-3 {
		t.Errorf("a gentle roof has %d vertices and the ridge normal %v", len(gentle.Vertices), ridge)
	}
	for corner, vertex := range steep.Indices {
		got := steep.Vertices[vertex].Normal
		want := Unit(steep.Face(corner / 3))
		if got.Sub(want).Len() > 1e-5 {
			t.Errorf("a steep roof's normal is %v, want %v", got, want)
		}
	}
}

// checkFrames asserts that red points along +U and green up the image at every corner.
func checkFrames(t *testing.T, p *Part) {
	t.Helper()
	for set := range 2 {
		for corner, vertex := range p.Indices {
			next, _ := around(corner)
			v, w := p.Vertices[vertex], p.Vertices[p.Indices[next]]
			tangent := v.Tangent[set]
			edge := w.Position.Sub(v.Position)
			uv := w.UV[set].Sub(v.UV[set])
			green := v.Normal.Cross(tangent.Vec3()).Mul(tangent[3])
			if got := (mgl32.Vec2{edge.Dot(tangent.Vec3()), -edge.Dot(green)}); got.Sub(uv).Len() > 1e-4 {
				t.Fatalf("set %d, corner %d: the frame reads its edge as %v, want %v", set, corner, got, uv)
			}
		}
	}
}

func TestBumpsLightTheSameWayOnMirroredUVsAndMirroredNodes(t *testing.T) {
	flat := roof(0)
	flat.MakeNormals(40)
	flat.MakeTangents(0)
	flat.MakeObjectTangents()
	checkFrames(t, flat)

	mesh := Mesh{Part: *flat}
	mesh.Transform(mgl32.HomogRotate3DY(1).Mul4(mgl32.Scale3D(-1, 1, 1)))
	checkFrames(t, &mesh.Part)
	if mesh.Face(0)[1] <= 0 || mesh.Vertices[0].Normal[1] <= 0 {
		t.Error("the mirrored mesh faces down")
	}
}

func TestTangentsExistWithoutUVs(t *testing.T) {
	p := roof(45)
	for i := range p.Vertices {
		p.Vertices[i].UV = [2]mgl32.Vec2{}
	}
	p.MakeNormals(0)
	p.MakeTangents(0)
	for _, v := range p.Vertices {
		if along := v.Tangent[0].Vec3(); mgl32.Abs(along.Len()-1) > 1e-5 || mgl32.Abs(along.Dot(v.Normal)) > 1e-5 {
			t.Errorf("the tangent %v is no unit vector square to %v", along, v.Normal)
		}
	}
}

func TestRegroupingKeepsEveryTriangleUnderTheLimit(t *testing.T) {
	parts := []Part{*roof(10), *roof(20), *roof(30)}
	corners := func(list []Part) (all []Vertex) {
		for _, p := range list {
			for _, vertex := range p.Indices {
				all = append(all, p.Vertices[vertex])
			}
		}
		return all
	}
	for most := 3; most < 24; most++ {
		pieces := Regroup(parts, most)
		tooLarge := slices.ContainsFunc(pieces, func(p Part) bool { return len(p.Vertices) > most })
		cutNeedlessly := most > 20 && len(pieces) > 1
		if !slices.Equal(corners(pieces), corners(parts)) || tooLarge || cutNeedlessly {
			t.Errorf("at most %d vertices gives %v", most, pieces)
		}
	}
}
