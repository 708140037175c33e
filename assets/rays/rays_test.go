package rays

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

func randomVec(random *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{2*random.Float32() - 1, 2*random.Float32() - 1, 2*random.Float32() - 1}
}

func soup(random *rand.Rand, count int, size float32) *assets.Model {
	model := &assets.Model{Parts: make([]assets.Part, 2)}
	for i := range count {
		part := &model.Parts[i%2]
		centre := randomVec(random)
		for range 3 {
			part.Indices = append(part.Indices, uint32(len(part.Vertices)))
			part.Vertices = append(part.Vertices, assets.Vertex{Position: centre.Add(randomVec(random).Mul(size))})
		}
	}
	return model
}

func randomFan(random *rand.Rand, reach float32) *Fan {
	fan := &Fan{Origin: randomVec(random)}
	for range 1 + random.IntN(FanSize) {
		d := randomVec(random)
		d[random.IntN(3)] *= float32(random.IntN(2))
		fan.Add(d[0], d[1], d[2], reach)
	}
	return fan
}

// tryAll solves for every triangle in turn, by another method than the scene's.
func tryAll(model *assets.Model, origin, direction mgl32.Vec3, reach float32) (nearest float32, found bool) {
	for _, part := range model.Parts {
		for t := range len(part.Indices) / 3 {
			a, b, c := part.Corners(t)
			basis := mgl32.Mat3FromCols(b.Position.Sub(a.Position), c.Position.Sub(a.Position), direction.Mul(-1))
			x := basis.Inv().Mul3x1(origin.Sub(a.Position))
			if x[0] >= 0 && x[1] >= 0 && x[0]+x[1] <= 1 && x[2] > 0 && x[2] < reach {
				reach = x[2]
				found = true
			}
		}
	}
	return reach, found
}

func TestTheSceneAgreesWithTryingEveryTriangle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, count := range []int{0, 1, 8, 9, 100, 5000} {
		model := soup(random, count, 0.2)
		scene := New(model, []int{0, 1})
		for _, reach := range []float32{0.3, 1, mgl32.InfPos} {
			fan := randomFan(random, reach)
			hits := map[int]Hit{}
			blocked := scene.BlockedIn(fan)
			scene.ClosestIn(fan, func(ray int, hit Hit) { hits[ray] = hit })
			for i := range fan.count {
				direction := fan.Direction(i)
				distance, want := tryAll(model, fan.Origin, direction, reach)
				hit, found := scene.Closest(fan.Origin, direction, reach)
				if found != want || (blocked>>i&1 == 1) != want || scene.blocks(fan.Origin, direction, reach) != want || hits[i] != hit {
					t.Fatalf("%d triangles, ray %d: got %v and %v, want a hit: %v", count, i, hit, hits[i], want)
				}
				if !found {
					continue
				}
				miss := model.PositionAt(hit.Point).Sub(fan.Origin.Add(direction.Mul(distance))).Len()
				fromBehind := model.Parts[hit.Part].Face(int(hit.Triangle)).Dot(direction) > 0
				if miss > 1e-4 || mgl32.Abs(hit.Distance-distance) > 1e-4 || hit.Back != fromBehind {
					t.Fatalf("%d triangles, ray %d: got %v, want distance %v", count, i, hit, distance)
				}
			}
		}
	}
}

func TestVectorCodeMatchesPortableCode(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		root := New(soup(random, 30, 1), []int{0, 1}).root
		fan := randomFan(random, 2*random.Float32())
		active := fan.all() & random.Uint64()
		var got, want [width]uint64
		gotLanes := crossBoxes(&root.boxes, &fan.Origin, fan.rays[:], active, &got)
		wantLanes := crossBoxesPortable(&root.boxes, &fan.Origin, fan.rays[:], active, &want)
		if gotLanes != wantLanes || got != want {
			t.Fatalf("boxes: got %x, want %x", got, want)
		}
		corners := &root.leaves[0].corners
		gotLanes = crossTriangles(corners, &fan.Origin, fan.rays[:], active, &got)
		wantLanes = crossTrianglesPortable(corners, &fan.Origin, fan.rays[:], active, &want)
		if gotLanes != wantLanes || got != want {
			t.Fatalf("triangles: got %x, want %x", got, want)
		}
	}
}

// hills is a square of 2·side² triangles.
func hills(side int) *assets.Model {
	var part assets.Part
	for i := range (side + 1) * (side + 1) {
		x := float64(i%(side+1)) / float64(side)
		z := float64(i/(side+1)) / float64(side)
		height := float32(math.Sin(20*x)*math.Sin(17*z)) / 20
		part.Vertices = append(part.Vertices, assets.Vertex{Position: mgl32.Vec3{float32(x), height, float32(z)}})
		at, row := uint32(i), uint32(side+1)
		if x < 1 && z < 1 {
			part.Indices = append(part.Indices, at, at+row, at+1, at+1, at+row, at+row+1)
		}
	}
	return &assets.Model{Parts: []assets.Part{part}}
}

func TestNoRaySlipsThroughAnEdge(t *testing.T) {
	model := hills(40)
	scene := New(model, []int{0})
	eye := mgl32.Vec3{0.3, 3, 0.6}
	for i := range int32(model.Triangles()) {
		target := model.PositionAt(assets.Point{Triangle: i, B: 0.5, C: 0.5})
		if min(target[0], target[2], 1-target[0], 1-target[2]) > 1e-3 && !scene.blocks(eye, target.Sub(eye), 2) {
			t.Fatalf("a ray passed through %v", target)
		}
	}
}

func BenchmarkNew500k(b *testing.B) {
	model := hills(500)
	for b.Loop() {
		New(model, []int{0})
	}
}

func BenchmarkClosest500k(b *testing.B) {
	scene, random := New(hills(500), []int{0}), rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		scene.Closest(mgl32.Vec3{0.5, 1, 0.5}, mgl32.Vec3{random.Float32() - 0.5, -1, random.Float32() - 0.5}, mgl32.InfPos)
	}
}

// blocks reports whether any surface lies along a ray, up to reach lengths of direction away.
func (s *Scene) blocks(origin, direction mgl32.Vec3, reach float32) bool {
	rays := [1]ray{newRay(0, direction, reach)}
	return s.root.block(&origin, rays[:], 1, nil) != 0
}
