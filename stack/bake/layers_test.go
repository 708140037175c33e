package bake

import (
	"errors"
	"math"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/project"
	"patina/textures"
	"patina/textures/noise"
)

func composed(t *testing.T, doc *stack.Document) *stack.Composite {
	t.Helper()
	shown, err := composite.Of(t.Context(), doc.WithFlatDecay())
	if err != nil {
		t.Fatal(err)
	}
	return shown
}

// lit gives a document's second part an object of its own, which glows.
func lit(doc *stack.Document, emissionMax float32) *stack.Document {
	lamp := stack.NewObject("Lamp")
	lampMaterial := stack.NewMaterial("Lamp")
	lamp.Fill(materials.Emission, layers.Flat(1))
	lampMaterial.EmissionMax = emissionMax
	doc.Objects = append(doc.Objects, lamp)
	doc.Materials = append(doc.Materials, lampMaterial)
	doc.Parts[1] = stack.Binding{Material: 1, Object: 1}
	doc.Materials[0].Fill(materials.Albedo, layers.Flat(0.25))
	return doc
}

func glowOf(t *testing.T, doc *stack.Document) textures.Image {
	t.Helper()
	result, err := Glow(t.Context(), doc, 0, DefaultOptions(), nil, nil)
	if err != nil || !result.Apply(doc) {
		t.Fatal(err)
	}
	return result.Image
}

func TestGlowIsTheLampsFormFactorTimesTheSurfaceColour(t *testing.T) {
	doc := lit(ballOverFloor(), 1)
	for range 2 {
		compare(t, doc, glowOf(t, doc), 0, 0.012, func(p, _ mgl32.Vec3) float64 {
			return float64(textures.ToSRGB(0.25 * 1.5 / float32(math.Pow(float64(p.Sub(mgl32.Vec3{0, 1.5, 0}).Len()), 3))))
		})
	}
	if _, err := Glow(t.Context(), ballOverFloor(), 0, DefaultOptions(), nil, nil); !errors.Is(err, ErrNothingGlows) {
		t.Errorf("a dark model gave %v", err)
	}
}

func TestGlowCastsShadowsAndStaysUnderTheLimit(t *testing.T) {
	shaded := lit(scene(square(2), shapes.Ball(0.2, 16).Move(0, 2, 0), square(4).Move(0, 1, 0)), 50)
	img := glowOf(t, shaded)
	compare(t, shaded, img, 0, 0, everywhere(0))
	compare(t, shaded, img, 2, 0.02, func(p, _ mgl32.Vec3) float64 {
		if p.Sub(mgl32.Vec3{0, 1, 0}).Len() > 0.2 {
			return math.NaN()
		}
		return float64(textures.ToSRGB(materials.BakedLightLimit)) - 0.02
	})
}

// look is what a material shows at a point: its albedo, its smoothness and its normal in model space.
func look(shown *stack.Composite, maps map[*textures.Tiled]*textures.Bytes, p assets.Point) (values []float32) {
	doc := shown.Document
	m := &doc.Materials[doc.Parts[p.Part].Material]
	read := func(t materials.Texture, tiling materials.Transform) textures.Color {
		tiled := shown.OfPart(int(p.Part), t)
		if maps[tiled] == nil {
			maps[tiled] = tiled.Join()
		}
		uv := tiling.Matrix().Mul3x1(doc.Model.UVAt(p, materialSet).Vec3(1))
		return maps[tiled].Bilinear(uv[0], uv[1], [2]bool{true, true})
	}
	albedo, relief := read(materials.AlbedoMap, m.Tiling), read(materials.ReliefMap, m.ReliefTiling)
	bump := textures.DecodeNormal(relief[0], relief[1], 1)
	normal := mgl32.Vec3{bump.X, bump.Y, 0}
	frames := doc.Model.FramesAt(p, materialSet)
	frames.ToModel(p, &normal)
	return []float32{albedo[0], albedo[1], read(materials.OpticsMap, m.Tiling)[3], normal[0], normal[1], normal[2]}
}

// difference is the largest, among the values of look, of the mean gap between two documents at some points.
func difference(t *testing.T, a, b *stack.Document, points []assets.Point) (worst float32) {
	t.Helper()
	first := composed(t, a)
	second := composed(t, b)
	maps := map[*textures.Tiled]*textures.Bytes{}
	var sums [6]float32
	for _, p := range points {
		other := look(second, maps, p)
		for i, v := range look(first, maps, p) {
			sums[i] += mgl32.Abs(v-other[i]) / float32(len(points))
			worst = max(worst, sums[i])
		}
	}
	return worst
}

func patterned() stack.Material {
	m := stack.NewMaterial("Patterned")
	m.Resize(128)
	m.Tiling = materials.Repeated(2)
	m.ReliefTiling = materials.Transform{Offset: [2]float32{0.25, 0}}
	waves := textures.New[uint8](64, 64)
	for i := range 64 * 64 {
		waves.Pix[4*i] = uint8(128 + 100*math.Sin(float64(i%64)*math.Pi/32))
		waves.Pix[4*i+1] = uint8(128 + 100*math.Sin(float64(i/64)*math.Pi/32))
	}
	picture := &layers.Picture{Image: waves}
	m.Fill(materials.Albedo, layers.Source{Picture: picture})
	m.Fill(materials.ReliefNormal, layers.Source{Picture: picture, Component: layers.Red, Encoding: layers.Slope, Strength: 20})
	paint := layers.NewCanvas(128, 128)
	paint.Tiles[0] = &layers.PaintTile{Values: make([]layers.PaintBuffer, 1)}
	for i := range paint.Tiles[0].Cover {
		paint.Tiles[0].Cover[i], paint.Tiles[0].Values[0][i] = 65535, 60000
	}
	stain := layers.New("Stain", layers.Channels{materials.Albedo: layers.Flat(0)})
	stain.Masks = []layers.Mask{layers.NewMask("", layers.Source{Pattern: noise.Pattern{Kind: "fractal", Scale: 2}})}
	m.Layers = append(m.Layers, stain, layers.New("Paint", layers.Channels{materials.Smoothness: {Paint: paint}}))
	return m
}

func TestMakeUniqueKeepsTheLook(t *testing.T) {
	doc := scene(square(1).MapUV(func(uv mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{uv[1], uv[0]} }), square(1).Turn(30).Move(2, 0, 0))
	doc.Materials[0] = patterned()
	doc.Objects = append(doc.Objects, stack.NewObject("Second"))
	doc.Parts[1].Object = 1
	unique, err := MakeUnique(t.Context(), doc, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	if !SharesTexels(doc, 0) || SharesTexels(unique, 0) || SharesTexels(unique, 1) || len(unique.Materials[1].Layers) != 3 {
		t.Fatal("want a material with its own texels and layers for each object, in a copy")
	}
	points := raster.Scatter(doc.Model, []int{0, 1}, 2000)
	if gap := difference(t, doc, unique, points); gap > 0.02 {
		t.Errorf("the look changed by %.3f", gap)
	}
}

func TestAUniqueHDRColourSurvivesSaving(t *testing.T) {
	doc := scene(square(1))
	hdr := &layers.Picture{Image: textures.Solid(2, 2, [4]float32{0.2, 0.003, 0, 1})}
	doc.Materials[0].Fill(materials.Albedo, layers.Source{Picture: hdr})
	unique, err := MakeUnique(t.Context(), doc, 0, nil)
	path := filepath.Join(t.TempDir(), "a.patina")
	if err != nil || project.Save(path, unique) != nil {
		t.Fatal("cannot make the project", err)
	}
	if unique, err = project.Load(path); err != nil {
		t.Fatal(err)
	}
	if gap := difference(t, doc, unique, raster.Scatter(doc.Model, []int{0}, 10)); gap > 0.005 {
		t.Errorf("the look changed by %.3f", gap)
	}
}

func TestFixPlanePutsTheLowerMaterialUnderIt(t *testing.T) {
	doc := scene(square(2).Pitch(90), square(2).Pitch(90).Move(3, 0, 0))
	doc.Materials[0].Fill(materials.Albedo, layers.FlatColor(materials.RGB{0, 1, 0}))
	doc.Objects[0].Fill(materials.Emission, layers.Flat(1))
	doc.Objects[0].Fill(materials.Faction, layers.Flat(1))
	doc.Materials[0].Layers[0].Solo = true
	doc.PutBelowPlane(patterned())
	doc.Stage.Plane.Height, doc.Stage.Plane.Size = 0, 10
	fixed, err := FixPlane(t.Context(), doc, nil)
	if err != nil || fixed.Stage.Plane.On || Lacks(fixed) {
		t.Fatalf("error %v; want the plane off, and every map", err)
	}
	allLower := doc.Clone()
	allLower.Parts[0].Material, allLower.Parts[1].Material = 1, 1
	var above, below []assets.Point
	for _, p := range raster.Scatter(doc.Model, []int{0, 1}, 2000) {
		if y := doc.Model.PositionAt(p)[1]; y > 0.1 {
			above = append(above, p)
		} else if y < -0.1 {
			below = append(below, p)
		}
	}
	if upper, lower := difference(t, doc, fixed, above), difference(t, allLower, fixed, below); upper > 0.005 || lower > 0.02 {
		t.Errorf("the look is off by %.3f above the plane and %.3f below", upper, lower)
	}
	if shown := composed(t, fixed); emissionAt(shown, above[0])[0] != 1 || emissionAt(shown, below[0])[0] != 0 {
		t.Error("want emission above the plane alone")
	}
	zones := composed(t, fixed).Objects[0][materials.ZonesMap].Join()
	for want, p := range []assets.Point{below[0], above[0]} {
		uv := doc.Model.UVAt(p, objectSet)
		if got := zones.Bilinear(uv[0], uv[1], [2]bool{})[materials.Faction.Info().First]; mgl32.Abs(got-float32(want)) > 0.01 {
			t.Errorf("Faction is %v, want team colour above the plane alone", got)
		}
	}
}

func TestAMaterialWhollyBelowAFixedPlaneDecaysAsTheLowerOneDid(t *testing.T) {
	doc := scene(square(2).Pitch(90), square(1).Move(0, -3, 0))
	doc.Materials = append(doc.Materials, doc.Clone().Materials[0])
	doc.Parts[1].Material = 1
	lower := patterned()
	lower.Decayed.Albedo = materials.RGB{0, 1, 0}
	doc.PutBelowPlane(lower)
	doc.Stage.Plane.Height, doc.Stage.Plane.Size = 0, 10
	fixed, err := FixPlane(t.Context(), doc, nil)
	if err != nil {
		t.Fatal(err)
	}
	crossed, below := fixed.MaterialOn(0).Decayed, fixed.MaterialOn(1).Decayed
	if crossed != doc.Materials[0].Decayed || below != lower.Decayed {
		t.Errorf("the crossed material decays to %v, and the one below to %v", crossed.Albedo, below.Albedo)
	}
}

func TestATriplanarPatternHasNoSeams(t *testing.T) {
	worstStep := func(triplanar bool) (worst, spread int) {
		doc := stack.New("Ball", shapes.Sphere())
		// Left as they are, its UVs would wrap where the pattern does.
		for i := range doc.Model.Parts[0].Vertices {
			doc.Model.Parts[0].Vertices[i].UV[1][0] *= 0.7
		}
		doc.Objects[0].Resize(256)
		doc.Objects[0].Fill(materials.Occlusion, layers.Flat(1))
		blotches := noise.Pattern{Kind: "fractal", Scale: 2, Amount: -1}
		doc.Objects[0].Fill(materials.Ageing, layers.Source{Pattern: blotches, Triplanar: triplanar})
		doc, err := Missing(t.Context(), doc, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		zones := composed(t, doc).Objects[0][materials.ZonesMap]
		// Vertices in one place lie on both sides of a seam.
		seen := map[mgl32.Vec3]int{}
		low, high := 255, 0
		for _, v := range doc.Model.Parts[0].Vertices {
			level := int(zones.At(min(int(v.UV[1][0]*256), 255), min(int(v.UV[1][1]*256), 255))[materials.Ageing.Info().First])
			if other, ok := seen[v.Position]; ok {
				worst = max(worst, level-other, other-level)
			}
			seen[v.Position] = level
			low = min(low, level)
			high = max(high, level)
		}
		return worst, high - low
	}
	if step, _ := worstStep(false); step < 40 {
		t.Fatalf("on the UVs the worst seam is only %d levels, which shows nothing", step)
	}
	if step, spread := worstStep(true); step > 10 || spread < 80 {
		t.Errorf("the worst seam is %d levels, in a pattern that spans %d", step, spread)
	}
}

func TestBakingAgainReplacesARenamedLayer(t *testing.T) {
	sheet := &new(stack.NewObject("Object")).Sheet
	baked := func(v float32) layers.Layer {
		return layers.HighPolyRole.New(layers.Channels{materials.Height: layers.Flat(v)})
	}
	putLayer(sheet, baked(0.25), 1)
	sheet.Layers[1].Name = "Sculpt"
	putLayer(sheet, baked(0.5), 1)
	if len(sheet.Layers) != 2 || sheet.Layers[1].Name != "Sculpt" || sheet.Layers[1].Channels[materials.Height].Value[0] != 0.5 {
		t.Errorf("the layers are %+v", sheet.Layers)
	}
}
