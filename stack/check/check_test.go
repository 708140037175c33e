package check

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/stack"
	"patina/stack/bake"
	"patina/stack/composite"
	"patina/stack/samples"
	"patina/textures"
)

var material, object = stack.SheetID{Set: materials.MaterialUV}, stack.SheetID{Set: materials.ObjectUV}

func compose(t testing.TB, d *stack.Document, side int) *stack.Composite {
	for _, id := range d.Sheets() {
		d.Sheet(id).Resize(side)
	}
	c, err := composite.Of(t.Context(), d.WithFlatDecay())
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func summary(findings []Finding) string {
	var list []string
	for _, f := range findings {
		list = append(list, fmt.Sprintf("%s %.0f%%", f.Key, 100*f.Share))
	}
	return strings.Join(list, ", ")
}

func plane() *stack.Document { return stack.New("Plane", shapes.Plane()) }

// leftHalf is a picture of one texel on the left and another on the right.
func leftHalf(left, right [4]uint8) layers.Source {
	img := textures.Solid(64, 64, right)
	for i := range 32 * 64 {
		*img.At(i%32, i/32) = left
	}
	return layers.Source{Picture: &layers.Picture{Image: img}}
}

var black, grey, white = [4]uint8{3: 255}, [4]uint8{128, 128, 128, 255}, [4]uint8{255, 255, 255, 255}

func TestEachRuleFiresJustPastItsLimit(t *testing.T) {
	for settings, want := range map[string]string{
		"color=#1e1e1e": "", "color=#1c1c1c": "too_dark", "color=#f0f0f0": "", "color=#f3f3f3": "too_bright",
		"albedo=#242424 purity=0": "", "albedo=#242424": "too_dark", // the coat darkens what is seen
		"color=#9b9b9b mspec=1": "", "color=#999999 mspec=1": "dark_metal", "color=#ffffff mspec=1": "",
		"color=#202020 mspec=0.05": "", "color=#303030 mspec=0.4": "dark_metal",
		"color=#ffffff shader=glass": "", "color=#000000 shader=fire": "",
		"gloss=0.0775": "", "gloss=0.355": "", "gloss=0.04": "unlikely_ior", "gloss=0.4": "unlikely_ior", "gloss=1 purity=0": "",
		"agedcolor=0.625": "", "agedcolor=1": "", "agedcolor=0.74": "reserved_agedcolor", "agedcolor=0.78": "reserved_agedcolor",
		"normal=#808040": "inward_normal", "normal=#c080e0": "", "normal=#bcbcff": "srgb_normal", "normal=#3737ff": "srgb_normal",
		"relief_normal=#bcbcff":  "srgb_relief",
		"decayed_smoothness=0.5": "", "decayed_smoothness=0.6": "smooth_decayed", "decayed_smoothness=1 decayed_cover=0": "",
		"smoothness=0.95 dead_smoothness=0.9": "shiny_dead", "smoothness=0.95 dead_cover=0.1": "shiny_dead", "smoothness=0.95": "",
		"dead_smoothness=0.6": "smooth_dead", "mottle_smoothness=0.6": "smooth_mottle",
	} {
		d := plane()
		for setting := range strings.FieldsSeq(settings) {
			key, value, _ := strings.Cut(setting, "=")
			edit, err := stack.ParseAssignment(key, value)
			if err != nil {
				t.Fatal(err)
			}
			edit(d)
		}
		if want != "" {
			want += " 100%"
		}
		if got := summary(new(Checker).Findings(compose(t, d, 8))); got != want {
			t.Errorf("%s gave %q, not %q", settings, got, want)
		}
	}
}

func TestSharesFollowTheAreaThatTheModelShows(t *testing.T) {
	for name, c := range map[string]struct {
		edit stack.Edit
		want float64
	}{
		"half the texture": {func(*stack.Document) {}, 0.5},
		"unused texels": {func(d *stack.Document) {
			d.Materials[0].Tiling = materials.Transform{Repeat: [2]float32{0.5, 1}, Offset: [2]float32{0.5, 0}}
		}, 0},
		"tiled":          {func(d *stack.Document) { d.Materials[0].Tiling = materials.Repeated(1.5) }, 2.0 / 3},
		"cut out":        {func(d *stack.Document) { d.Objects[0].Fill(materials.Alpha, leftHalf(black, white)) }, 0},
		"relief cut out": {func(d *stack.Document) { d.Materials[0].Fill(materials.ReliefAlpha, leftHalf(black, white)) }, 0},
		"beside a part of four times its area": {func(d *stack.Document) {
			large := shapes.Plane().Parts[0]
			for i := range large.Vertices {
				large.Vertices[i].Position = large.Vertices[i].Position.Mul(2)
			}
			d.Model.Parts = append(d.Model.Parts, large)
			d.Parts = append(d.Parts, stack.Binding{Material: 1, Object: 1})
			d.Materials = append(d.Materials, stack.NewMaterial("Sound"))
			d.Objects = append(d.Objects, stack.NewObject("Sound"))
		}, 0.1},
		"below the plane": {func(d *stack.Document) {
			d.Materials = append(d.Materials, stack.NewMaterial("Sound"))
			d.Parts[0].Material = 1
			d.Stage.Plane.On = true
			d.Stage.Plane.Height = 0.25
		}, 0.125},
	} {
		d := plane()
		d.Materials[0].Fill(materials.Albedo, leftHalf(black, grey))
		c.edit(d)
		findings := new(Checker).Findings(compose(t, d, 64))
		got := 0.0
		for _, f := range findings {
			got += float64(f.Share)
		}
		if math.Abs(got-c.want) > 0.005 || c.want == 0 && len(findings) > 0 {
			t.Errorf("%s: %s, not %.3f", name, summary(findings), c.want)
		}
	}
}

func markColor(s materials.Severity) [4]uint8 {
	c := s.Color().SRGB()
	return [4]uint8{c[0], c[1], c[2], 255}
}

func TestMarksShowTheWorstFaultAndAreKeptUntilTheirSheetChanges(t *testing.T) {
	d := plane()
	d.Materials[0].Fill(materials.Albedo, leftHalf(black, grey))
	d.Materials[0].Fill(materials.Gloss, layers.Flat(1))
	var k Checker
	c := compose(t, d, 64)
	marks := k.Marks(c)
	left, right := marks[material].At(10, 10), marks[material].At(50, 10)
	if left != markColor(materials.Impossible) || right != markColor(materials.Unlikely) || marks[object].At(0, 0) != [4]uint8{} {
		t.Errorf("marked %v, %v and %v", left, right, marks[object].At(0, 0))
	}
	if k.Marks(c)[material] != marks[material] {
		t.Error("an unchanged sheet was marked again")
	}
	d = d.Clone()
	d.Materials[0].Fill(materials.Gloss, layers.Flat(0.125))
	if got := k.Marks(compose(t, d, 64))[material].At(50, 10); got != [4]uint8{} {
		t.Errorf("a fixed fault is still marked %v", got)
	}
}

func TestOverlappingObjectUVsAreFoundAndMarkedWhereTheyOverlap(t *testing.T) {
	model := &assets.Model{Parts: slices.Concat(shapes.Plane().Parts, shapes.Plane().Parts)}
	for i := range model.Parts[1].Vertices {
		uv := &model.Parts[1].Vertices[i].UV[materials.ObjectUV]
		*uv = mgl32.Vec2{uv[0] / 2, uv[1]}
	}
	var k Checker
	c := compose(t, stack.New("Two", model), 8)
	if got := summary(k.Findings(c)); got != "overlapping_uvs 75%" {
		t.Error(got)
	}
	m := k.Marks(c)[object]
	if read(m, mgl32.Vec2{0.25, 0.4}) != markColor(materials.Impossible) || read(m, mgl32.Vec2{0.75, 0.4}) != [4]uint8{} {
		t.Error("the marks are not where the two overlap")
	}
}

func TestMissedRaysAreFoundAndMarked(t *testing.T) {
	d := plane()
	d.Objects[0].Maps = map[layers.Map]*layers.Picture{layers.MissedMap: leftHalf(white, black).Picture}
	var k Checker
	c := compose(t, d, 64)
	if got := summary(k.Findings(c)); got != "missed_rays 50%" {
		t.Error(got)
	}
	m := k.Marks(c)[object]
	if read(m, mgl32.Vec2{0.25, 0.4}) != markColor(materials.Unlikely) || read(m, mgl32.Vec2{0.75, 0.4}) != [4]uint8{} {
		t.Error("the marks are not where the rays missed")
	}
}

func TestEveryLibraryMaterialPasses(t *testing.T) {
	var k Checker
	blank := plane()
	for _, m := range library.Builtins() {
		d := blank.Clone()
		d.AssignEverywhere(m)
		if findings := k.Findings(compose(t, d, *testSide)); len(findings) > 0 {
			t.Errorf("%s: %s %v", m.Name, summary(findings), findings[0].Share)
		}
	}
}

func TestEverySmartMaterialPassesOnAProp(t *testing.T) {
	var k Checker
	blank := samples.Open("crate")
	var baked map[layers.Map]*layers.Picture
	for _, m := range library.Builtins() {
		if !m.IsSmart() {
			continue
		}
		d := blank.Clone()
		d.AssignEverywhere(m)
		d.Resize(*testSide)
		d.Materials[0].Maps = baked
		d.Objects[0].Layers = nil
		d, err := bake.Missing(t.Context(), d, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		baked = d.Materials[0].Maps
		if findings := k.Findings(compose(t, d, *testSide)); len(findings) > 0 {
			t.Errorf("%s: %s", m.Name, summary(findings))
		}
	}
}

func TestEverySamplePasses(t *testing.T) {
	for _, name := range samples.Names {
		if findings := new(Checker).Findings(compose(t, samples.Open(name), *testSide)); len(findings) > 0 {
			t.Errorf("%s: %s in %s", name, summary(findings), findings[0].Where)
		}
	}
}

var testSide = flag.Int("side", 128, "the size that library materials and samples are checked at")

func BenchmarkCheck(b *testing.B) {
	d := samples.Open("ball")
	d.AssignEverywhere(library.Builtin("Red brick"))
	c := compose(b, d, 2048)
	b.Run("findings", func(b *testing.B) {
		for b.Loop() {
			new(Checker).Findings(c)
		}
	})
	b.Run("marks", func(b *testing.B) {
		for b.Loop() {
			new(Checker).Marks(c)
		}
	})
}
