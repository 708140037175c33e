package paint

import (
	"math"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/assets/rays"
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/textures"
	"patina/textures/noise"
)

// card is a rectangle that faces +Z, on a square of the UVs.
func card(left, right, z float32, uv mgl32.Vec2) assets.Part {
	part := assets.Part{Indices: []uint32{0, 2, 1, 1, 2, 3}}
	for corner := range 4 {
		across, down := float32(corner%2), float32(corner/2)
		at := uv.Add(mgl32.Vec2{across, down}.Mul(0.3))
		part.Vertices = append(part.Vertices, assets.Vertex{
			Position: mgl32.Vec3{textures.Mix(left, right, across), 1 - 2*down, z}, Normal: mgl32.Vec3{0, 0, 1}, UV: [2]mgl32.Vec2{at, at},
		})
	}
	return part
}

// The wall is two islands that meet at x = 0, with a third card hidden behind them.
const left, right, hidden = 0, 1, 2

func wall() *assets.Model {
	return &assets.Model{Parts: []assets.Part{
		card(-1, 0, 0, mgl32.Vec2{0.603, 0.1}), card(0, 1, 0, mgl32.Vec2{0.111, 0.6}), card(-0.9, 0.9, -0.05, mgl32.Vec2{0.1, 0.1}),
	}}
}

// front shows z = 0 at 100 pixels a metre.
var front = Lens{mgl32.Vec3{0, 0, 5}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}, mgl32.Vec2{}, 500}

var hard = Brush{Size: 40, Hardness: 1, Flow: 1, Spacing: 0.1}

type rig struct {
	doc     *stack.Document
	target  Target
	surface *Unwrap
	blocker *rays.Scene
}

func newRig(t testing.TB, model *assets.Model, side int, c materials.Channel) *rig {
	e := &rig{doc: stack.New("", model), blocker: rays.New(model, raster.AllParts(model))}
	e.target = Target{Sheet: stack.SheetID{Set: c.UVSet()}, Mask: NoMask, Values: map[materials.Channel]materials.RGB{c: materials.Grey(1)}}
	e.doc.Sheet(e.target.Sheet).Resize(side)
	var err error
	if e.surface, err = NewUnwrap(t.Context(), model, raster.AllParts(model), 1, textures.Grid{Width: side, Height: side}); err != nil {
		t.Fatal(err)
	}
	return e
}

func (e *rig) stroke(b Brush, mirror Mirror) *Stroke {
	return e.surface.OnModel(b, front, e.blocker, mirror, mgl32.Vec3{})
}

func (e *rig) lay(marks Marks, erase bool) {
	e.doc = e.doc.Clone()
	e.target.Prepare(e.doc)
	inks := e.target.Inks(e.doc, erase)
	e.target.Swap(e.doc, inks, marks.Onto(inks))
}

// read returns a reader of a channel at a place on a card, from 0 to 1 across and down it.
func (e *rig) read(t *testing.T, c materials.Channel) func(part int, across, down float32) materials.RGB {
	made, err := composite.Of(t.Context(), e.doc.WithFlatDecay())
	if err != nil {
		t.Fatal(err)
	}
	return func(part int, across, down float32) materials.RGB {
		return Pick(made.Of(e.target.Sheet), e.doc.Model.Parts[part].Vertices[0].UV[1].Add(mgl32.Vec2{across, down}.Mul(0.3)), c)
	}
}

func expect(t *testing.T, what string, got materials.RGB, want float32) {
	t.Helper()
	if !(mgl32.Abs(got[0]-want) < 0.02) {
		t.Errorf("%s is %v, want %v", what, got[0], want)
	}
}

func TestAStrokeCrossesASeamAndMissesHiddenFaces(t *testing.T) {
	e := newRig(t, wall(), 256, materials.Ageing)
	e.lay(e.stroke(hard, NoMirror).Through(firmly(mgl32.Vec2{-50, 0}, mgl32.Vec2{50, 0})...), false)
	at := e.read(t, materials.Ageing)
	// Past 1 and under 0 is the margin that filtering reads.
	for across := float32(0); across < 0.55; across += 0.01 {
		expect(t, "the left island", at(left, 1.05-across, 0.5), 1)
		expect(t, "the right island", at(right, across-0.05, 0.5), 1)
		expect(t, "the hidden card", at(hidden, 0.25+across, 0.5), 0)
	}
	expect(t, "beside the stroke", at(left, 0.9, 0.35), 0)
	expect(t, "beyond its end", at(right, 0.75, 0.5), 0)
}

func TestTheBackOfAModelIsNotPainted(t *testing.T) {
	e := newRig(t, wall(), 128, materials.Ageing)
	fromBehind := e.surface.OnModel(hard, front.mirrored(2, 0), e.blocker, NoMirror, mgl32.Vec3{})
	if marks := fromBehind.Through(firmly(mgl32.Vec2{})...); len(marks) > 0 {
		t.Errorf("%d tiles were marked from behind", len(marks))
	}
}

func TestMirrorFlowAndEraser(t *testing.T) {
	e := newRig(t, wall(), 256, materials.Faction)
	thin := hard
	thin.Flow = 0.5
	for _, want := range []float32{0.5, 0.75} {
		e.lay(e.stroke(thin, MirrorX).Through(firmly(mgl32.Vec2{60, -50})...), false)
		expect(t, "the dab", e.read(t, materials.Faction)(right, 0.6, 0.25), want)
		expect(t, "its mirror image", e.read(t, materials.Faction)(left, 0.4, 0.25), want)
	}
	e.lay(e.stroke(hard, NoMirror).Through(firmly(mgl32.Vec2{60, -50})...), true)
	expect(t, "the erased dab", e.read(t, materials.Faction)(right, 0.6, 0.25), 0)
	expect(t, "the other", e.read(t, materials.Faction)(left, 0.4, 0.25), 0.75)
	if count := len(e.doc.Objects[0].Layers); count != 2 {
		t.Errorf("three strokes made %d layers, want the base and one of paint", count)
	}
}

func TestFillsKeepToTheirPartOrIsland(t *testing.T) {
	model := wall()
	both := &model.Parts[left]
	both.Vertices = append(both.Vertices, model.Parts[right].Vertices...)
	both.Indices = append(both.Indices, 4, 6, 5, 5, 6, 7)
	model.Parts[right].Indices = nil
	e := newRig(t, model, 256, materials.Faction)
	point, _ := e.surface.PointAt(200, 60)
	e.lay(e.surface.FillIsland(point), false)
	expect(t, "the island", e.read(t, materials.Faction)(left, 1.05, 0.9), 1)
	expect(t, "the other island", e.read(t, materials.Faction)(right, 0.5, 0.5), 0)
	e.lay(e.surface.FillPart(left), false)
	expect(t, "the whole part", e.read(t, materials.Faction)(right, 0.5, 0.5), 1)
	expect(t, "another part", e.read(t, materials.Faction)(hidden, 0.5, 0.5), 0)
}

func TestALogoKeepsItsColoursAndWayUp(t *testing.T) {
	logo := textures.Solid(32, 32, [4]uint8{0, 255, 0, 0})
	for i := range 16 * 16 {
		*logo.At(i%16, i/16) = [4]uint8{255, 0, 0, 255}
	}
	for angle, want := range map[float32]mgl32.Vec2{0: {0.3, 0.4}, 90: {0.3, 0.6}} {
		e := newRig(t, wall(), 256, materials.Emission)
		brush := Brush{Size: 80, Flow: 1, Stamp: NewStamp(logo), Angle: angle}
		e.lay(e.stroke(brush, NoMirror).Through(firmly(mgl32.Vec2{50, 0})...), false)
		at := e.read(t, materials.Emission)
		expect(t, "the logo's corner", at(right, want[0], want[1]), 1)
		expect(t, "the opposite corner", at(right, 1-want[0], 1-want[1]), 0)
		for across := float32(0); across < 1; across += 0.005 {
			if fringe := at(right, across, want[1])[1]; fringe > 0 {
				t.Fatalf("the colour of clear texels shows: %v", fringe)
			}
		}
	}
}

func TestPaintingOverAMaskChangesOnlyWhatItCovers(t *testing.T) {
	e := newRig(t, wall(), 256, materials.Faction)
	fill := layers.New("Fill", layers.Channels{materials.Faction: layers.Flat(1)})
	fill.Masks = []layers.Mask{layers.NewMask("", layers.Flat(0.4))}
	e.doc.Objects[0].Layers = append(e.doc.Objects[0].Layers, fill)
	e.target.Layer, e.target.Mask, e.target.MaskValue = 1, 0, 1
	// The texture is shown a pixel to a texel.
	e.lay(OnSheet(hard, e.surface.layout.Grid, mgl32.Vec2{}, mgl32.Vec2{256, 256}, NoMirror).Through(firmly(mgl32.Vec2{64, 64})...), false)
	expect(t, "under the dab", e.read(t, materials.Faction)(hidden, 0.5, 0.5), 1)
	expect(t, "elsewhere", e.read(t, materials.Faction)(right, 0.5, 0.5), 0.4)
}

// BenchmarkDab paints on a ball with 4K textures and twenty masked layers, from
// the pointer to the composite. Each stroke is a step of the history.
func BenchmarkDab(b *testing.B) {
	e := newRig(b, shapes.MaterialBall(), 4096, materials.Ageing)
	channels := []materials.Channel{materials.Albedo, materials.Ageing, materials.Smoothness, materials.Emission}
	for i := range 19 {
		pattern := layers.Source{Pattern: noise.Pattern{Kind: "fractal", Seed: i}}
		l := layers.New("", layers.Channels{channels[i%len(channels)]: pattern})
		l.Masks = []layers.Mask{layers.NewMask("", layers.Source{Pattern: noise.Pattern{Kind: "cells", Seed: i}})}
		sheet := e.doc.Sheet(e.doc.Sheets()[i%2])
		sheet.Resize(4096)
		sheet.Layers = append(sheet.Layers, l)
	}
	bounds := e.doc.Model.Bounds()
	lens := front // the ball is some 600 pixels tall
	lens.Eye = bounds.Centre().Add(mgl32.Vec3{0, 0, 4 * bounds.Size().Y()})
	lens.Focal = 2400

	var compositor composite.Compositor
	e.lay(nil, false)
	_, _ = compositor.Exact(b.Context(), e.doc)
	var history []*stack.Document
	const dabs = 50
	for b.Loop() {
		brush := DefaultBrush()
		stroke := e.surface.OnModel(brush, lens, e.blocker, NoMirror, mgl32.Vec3{})
		sin, cos := math.Sincos(float64(len(history)))
		for dab := range dabs {
			at := mgl32.Vec2{float32(cos), float32(sin)}.Mul(float32(dab-dabs/2) * brush.Size * brush.Spacing * 1.001)
			e.lay(stroke.Through(firmly(at)...), false)
			if made, err := compositor.Preview(b.Context(), e.doc); err != nil || made.Coarse {
				b.Fatalf("coarse %v, error %v", made.Coarse, err)
			}
		}
		history = append(history, e.doc)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(b.Elapsed().Seconds()*1000/dabs/float64(len(history)), "ms/dab")
	b.ReportMetric(float64(memory.Sys)/(1<<20), "peak-MB")
	runtime.KeepAlive(history)
}
