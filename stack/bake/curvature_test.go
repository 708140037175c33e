package bake

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

func TestCurvatureTellsEdgesFromCavities(t *testing.T) {
	// A floor, and a wall that rises from its far edge: a cavity from the front and an edge from behind.
	wall := square(2).Pitch(90).Move(0, 1, -1)
	for name, c := range map[string]struct {
		doc  *stack.Document
		bend float64
	}{
		"cavity": {scene(square(2), wall), 0.2},
		"edge":   {scene(square(2), wall.Move(0, -2, 0).Turn(180).Move(0, 0, -2)), 0.8},
	} {
		t.Run(name, func(t *testing.T) {
			img := baked(t, c.doc, layers.CurvatureMap, func(o *Options) { o.Distance, o.Size = 0.3, 256 })
			only := func(keep func(z float32) bool, value float64) func(p, _ mgl32.Vec3) float64 {
				return func(p, _ mgl32.Vec3) float64 {
					if keep(p[2]) && mgl32.Abs(p[0]) < 0.6 {
						return value
					}
					return math.NaN()
				}
			}
			compare(t, c.doc, img, 0, 0.001, only(func(z float32) bool { return z > -0.65 }, 0.5))
			compare(t, c.doc, img, 0, 0.05, only(func(z float32) bool { return z < -0.97 }, c.bend))
		})
	}
	ball := scene(shapes.Ball(2, 48))
	compare(t, ball, baked(t, ball, layers.CurvatureMap, func(o *Options) { o.Distance = 0.2 }), 0, 0.01, func(p, _ mgl32.Vec3) float64 {
		if mgl32.Abs(p[1]) > 1.98 {
			return math.NaN() // its poles are pointed, with split normals
		}
		return 0.55
	})
}

// sharpEdge is the curvature at some distance from a right angle, in edge widths, for walks in every direction.
func sharpEdge(distance float64) float64 {
	if distance >= 1 {
		return 0.5
	}
	reach := math.Acos(distance)
	bend := 2 * math.Sqrt2 * (math.Sin(reach) - distance*reach) / math.Pi
	return 0.5 + 0.5*bend/math.Sqrt(1+bend*bend)
}

// ledge is a floor with a wall that hangs from its far edge, each of some squares along a side.
func ledge(squares int) *stack.Document {
	floor := shapes.Parametric(squares, squares, func(u, v float32) mgl32.Vec3 { return mgl32.Vec3{2*u - 1, 0, 2*v - 1} })
	wall := shapes.Parametric(squares, squares, func(u, v float32) mgl32.Vec3 { return mgl32.Vec3{2*u - 1, 2*v - 2, -1} })
	return scene(floor, wall)
}

func TestAnEdgeHasTheWidthThatIsAskedForAtAnyTriangleSize(t *testing.T) {
	for _, squares := range []int{1, 4, 32} {
		for _, width := range []float32{0.1, 0.4} {
			doc := ledge(squares)
			img := baked(t, doc, layers.CurvatureMap, func(o *Options) { o.Distance = width })
			compare(t, doc, img, 0, 0.015, func(p, _ mgl32.Vec3) float64 {
				if mgl32.Abs(p[0]) > 0.5 {
					return math.NaN()
				}
				return sharpEdge(float64((p[2] + 1) / width))
			})
		}
	}
}

func TestAChamferedPlateIsFlatBetweenItsEdges(t *testing.T) {
	doc := scene(shapes.Beam(2, 0.1, 2, 0.02))
	doc.Model.Parts[0].MakeNormals(60) // averaged, as a game mesh's often are
	doc.Model.MakeTangents()
	doc.Objects[0].Resize(512)
	img := baked(t, doc, layers.CurvatureMap, func(o *Options) { o.Distance = 0.15 })
	fromRim := func(p mgl32.Vec3) float32 { return 1 - max(mgl32.Abs(p[0]), mgl32.Abs(p[2])) }
	compare(t, doc, img, 0, 0.01, func(p, _ mgl32.Vec3) float64 {
		if fromRim(p) < 0.2 {
			return math.NaN()
		}
		return 0.5
	})
	compare(t, doc, img, 0, 0.12, func(p, _ mgl32.Vec3) float64 {
		if fromRim(p) > 0.02 {
			return math.NaN()
		}
		return 0.88
	})
}

// ridge is a normal map with a ridge down its middle.
func ridge() layers.Source {
	img := textures.New[uint8](64, 64)
	for i := range 64 * 64 {
		*img.At(i%64, i/64) = [4]uint8{uint8(64 + i%64/32*128), 128, 238, 255}
	}
	return layers.Source{Picture: &layers.Picture{Name: "Ridge", Image: img}}
}

func TestCurvatureFollowsTheNormalMap(t *testing.T) {
	doc := scene(square(1))
	for i := range doc.Model.Parts[0].Vertices {
		v := &doc.Model.Parts[0].Vertices[i]
		v.UV[materialSet] = mgl32.Vec2{0.5 + v.Position[0], 0.5 + v.Position[2]}
	}
	doc.Model.MakeTangents()
	doc.Objects[0].Fill(materials.Ageing, layers.Source{Map: layers.CurvatureMap})
	doc, _ = Missing(t.Context(), doc, nil, nil)
	doc = doc.Clone()
	doc.Materials[0].Fill(materials.ReliefNormal, ridge())
	doc, _ = Missing(t.Context(), doc, nil, nil)
	img := doc.Objects[0].Maps[layers.CurvatureMap].Image
	compare(t, doc, img, 0, 0.08, func(p, _ mgl32.Vec3) float64 {
		switch x := mgl32.Abs(p[0]); {
		case x < 0.006:
			return 0.65
		case x > 0.05 && x < 0.45:
			return 0.5
		}
		return math.NaN()
	})
}

func TestAMaterialsMapFollowsTheOneBakedOnItsObject(t *testing.T) {
	doc := ledge(1)
	doc.Model = doc.Model.WithObjectUVsTwice([]int{0, 1})
	doc.Materials[0].Fill(materials.Purity, layers.Source{Map: layers.CurvatureMap})
	for _, width := range []float32{0.2, 0.4} {
		options := DefaultOptions()
		options.Distance = width
		result, _ := Map(t.Context(), doc, firstObject, layers.CurvatureMap, options, nil, nil)
		doc = doc.Clone()
		result.Apply(doc)
		doc, _ = Missing(t.Context(), doc, nil, nil)
		compare(t, doc, doc.Materials[0].Maps[layers.CurvatureMap].Image, 0, 0.03, func(p, _ mgl32.Vec3) float64 {
			if mgl32.Abs(p[0]) > 0.5 {
				return math.NaN()
			}
			return sharpEdge(float64((p[2] + 1) / width))
		})
	}
}
