package raster

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/textures"
	"patina/textures/mips"
)

// flat makes a model of loose triangles whose positions are their first UVs.
func flat(corners ...mgl32.Vec2) *assets.Model {
	var part assets.Part
	for i, uv := range corners {
		part.Vertices = append(part.Vertices, assets.Vertex{Position: uv.Vec3(0), UV: [2]mgl32.Vec2{uv, uv}})
		part.Indices = append(part.Indices, uint32(i))
	}
	return &assets.Model{Parts: []assets.Part{part}}
}

func square(left, top, side float32) []mgl32.Vec2 {
	right, bottom := left+side, top+side
	return []mgl32.Vec2{{left, top}, {left, bottom}, {right, top}, {right, top}, {left, bottom}, {right, bottom}}
}

func TestEveryTouchedTexelShowsAPointBesideItsCentre(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		a := mgl32.Vec2{random.Float32(), random.Float32()}
		b := mgl32.Vec2{random.Float32(), random.Float32()}
		c := mgl32.Vec2{random.Float32(), random.Float32()}
		thinnesses := []float32{1, 0.001, 0}
		thinness := thinnesses[random.IntN(len(thinnesses))]
		model := flat(a, b, a.Add(c.Sub(a).Mul(thinness)))
		width, height := 1+random.IntN(150), 1+random.IntN(150)
		layout := New(model, []int{0}, 0, width, height)
		layout.Each(func(x, y int, p assets.Point) {
			uv := model.UVAt(p, 0)
			gap := math.Hypot(float64(uv[0])*float64(width)-float64(x)-0.5, float64(uv[1])*float64(height)-float64(y)-0.5)
			if gap > 0.71 {
				t.Errorf("texel %d,%d shows a point %.2f texels away", x, y, gap)
			}
		})
		covered := layout.Coverage()
		for i := range 100 {
			p := assets.Point{}
			p.B, p.C = inTriangle(i)
			if uv := model.UVAt(p, 0); !covered[int(uv[1]*float32(height))*width+int(uv[0]*float32(width))] {
				t.Fatalf("no texel under %v at %d×%d", uv, width, height)
			}
		}
	}
}

func TestARectangleMatchesTheWhole(t *testing.T) {
	layout := New(flat(append(square(0.1, 0.2, 0.5), square(0.4, 0.3, 0.55)...)...), []int{0}, 0, 200, 170)
	whole := map[image.Point]assets.Point{}
	part := image.Rect(50, 30, 300, 131)
	layout.Within(image.Rect(0, 0, 200, 170), func(x, y int, p assets.Point) {
		if image.Pt(x, y).In(part) {
			whole[image.Pt(x, y)] = p
		}
	})
	layout.Within(part, func(x, y int, p assets.Point) {
		if want, ok := whole[image.Pt(x, y)]; !ok || want != p {
			t.Fatalf("texel %d,%d is %v, want %v", x, y, p, want)
		}
		delete(whole, image.Pt(x, y))
	})
	if len(whole) > 0 {
		t.Errorf("%d texels were left out", len(whole))
	}
}

func TestUVsWrap(t *testing.T) {
	for _, corners := range [][]mgl32.Vec2{square(-3, 7, 1), square(0.5, 0.5, 1), square(-500, -500, 1000)} {
		for i, covered := range New(flat(corners...), []int{0}, 0, 16, 16).Coverage() {
			if !covered {
				t.Fatalf("%v leaves texel %d bare", corners, i)
			}
		}
	}
}

func TestCheckMeasuresShares(t *testing.T) {
	for name, c := range map[string]struct {
		corners []mgl32.Vec2
		want    Faults
	}{
		"whole":     {square(0, 0, 1), Faults{}},
		"stacked":   {append(square(0, 0, 1), square(0, 0, 1)...), Faults{Overlapping: 1}},
		"a quarter": {append(square(0, 0, 0.5), square(0.25, 0.25, 0.5)...), Faults{Overlapping: 0.25}},
		"tiling":    {square(0, 0, 2), Faults{Outside: 0.75}},
	} {
		got := Check(flat(c.corners...), []int{0}, 0)
		if mgl32.Abs(got.Outside-c.want.Outside)+mgl32.Abs(got.Overlapping-c.want.Overlapping) > 0.01 {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestIslandsPartAtGapsAndFolds(t *testing.T) {
	model := flat(append(square(0, 0, 0.4), square(0.5, 0.5, 0.4)...)...)
	if of, count := Islands(&model.Parts[0], 0); count != 2 || of[0] != of[1] || of[1] == of[2] {
		t.Errorf("two squares gave islands %v", of)
	}
	model.Parts[0].Vertices[5].UV[0] = mgl32.Vec2{}
	if of, count := Islands(&model.Parts[0], 0); count != 3 {
		t.Errorf("a folded square gave islands %v", of)
	}
}

func TestAReaderAveragesWhatIsFinerThanATexelAndTurnsNormals(t *testing.T) {
	model := flat(square(0, 0, 1)...)
	for i := range model.Parts[0].Vertices {
		v := &model.Parts[0].Vertices[i]
		v.Normal = mgl32.Vec3{0, 0, -1}
		v.UV[1] = mgl32.Vec2{1 - v.UV[0][1], v.UV[0][0]}
	}
	model.MakeTangents()
	stripes := &textures.Bytes{Width: 2, Height: 2, Pix: []uint8{0: 255, 8: 255, 15: 0}}
	read := Reader{
		Chain: mips.Chain(stripes, mips.Rules{}), Model: model, Place: mgl32.Ident3(), Wrap: [2]bool{true, true},
		Into: New(model, []int{0}, 1, 16, 16),
	}
	onStripe := assets.Point{B: 0.1, C: 0.25}
	if got := read.At(onStripe)[0]; got != 1 {
		t.Errorf("a white stripe reads %v", got)
	}
	// The layout is the picture turned a quarter clockwise, so its right is the layout's down.
	run := Run{Points: []assets.Point{onStripe}, Colors: []textures.Color{{0.6, 0, 0.8}}}
	read.Turn(&run)
	if got := mgl32.Vec3(run.Colors[0][:3]); got.Sub(mgl32.Vec3{0, -0.6, 0.8}).Len() > 1e-5 {
		t.Errorf("the normal turned to %v", got)
	}
	read.Place = mgl32.Scale2D(41, 41)
	if mgl32.Abs(read.At(onStripe)[0]-0.5) > 0.01 {
		t.Errorf("fine stripes read %v", read.At(onStripe))
	}
}
