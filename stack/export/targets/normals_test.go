package targets

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/stack/export"
	"patina/stack/manifest"
	"patina/textures"
)

func noted(report *export.Report, words string) bool {
	return slices.ContainsFunc(report.Notes, func(note string) bool { return strings.Contains(note, words) })
}

func TestCompressedNormalsHaveHeightBesideThem(t *testing.T) {
	doc := onSquare(nil)
	// This is (160, 190, 234) at half its length.
	assign(doc, materials.FormsMap, textures.Solid(side, side, [4]uint8{144, 159, 181, 77}))
	for format, c := range map[manifest.NormalFormat]struct{ x, y int }{manifest.DXT5nm: {3, 1}, manifest.BC5: {0, 1}} {
		for greenDown, y := range map[bool]uint8{false: 190, true: 66} {
			dir, report := exported(t, doc, export.Options{Normals: format, GreenDown: greenDown})
			if got := texelsIn(t, dir, "forms.dds").At(0, 0); furthest([]uint8{got[c.x], got[c.y]}, []uint8{160, y}) > 1 {
				t.Errorf("%v, green down %v: got %v", format, greenDown, got)
			}
			if got := *texelsIn(t, dir, "height.png").At(0, 0); got != [4]uint8{77, 77, 77, 255} || !noted(report, "height.png") {
				t.Errorf("%v: height is %v and the notes are %q", format, got, report.Notes)
			}
		}
	}
}

func TestBestFitKeepsWhatRoundingLoses(t *testing.T) {
	doc := onSquare(nil)
	source := textures.New[uint16](side, side)
	truth := func(x, y int) mgl32.Vec3 {
		return mgl32.Vec3{0.2 + float32(x)/300, 0.1 + float32(y)/200, 1}.Normalize()
	}
	for i := range side * side {
		n := truth(i%side, i/side)
		red, green, blue := textures.Normal{X: n[0], Y: n[1], Z: n[2]}.Encode()
		source.WriteRow([]textures.Color{{red, green, blue, 0.25}}, i%side, i/side)
	}
	assign(doc, materials.FormsMap, source)
	meanError := func(format manifest.NormalFormat) (sum float32) {
		dir, _ := exported(t, doc, export.Options{Normals: format})
		forms := texelsIn(t, dir, "forms.png")
		for i := range side * side {
			sum += normalOf(forms.At(i%side, i/side)).Sub(truth(i%side, i/side)).Len() / (side * side)
		}
		if height := forms.At(3, 3)[3]; height != 64 {
			t.Errorf("%v: Height is %d", format, height)
		}
		return sum
	}
	if fitted, rounded := meanError(manifest.BestFit), meanError(manifest.PNG); 3*fitted > rounded {
		t.Errorf("best fit is off by %g, and rounding by %g", fitted, rounded)
	}
}

func TestReliefOnTheSameUVsMergesWithNoLoss(t *testing.T) {
	doc := onSquare(nil)
	relief := rolling(2*side, materials.ReliefMap)
	doc.Materials[0].Resize(2 * side)
	assign(doc, materials.ReliefMap, relief)
	dir, report := exported(t, doc, export.Options{Target: "png"})
	if slices.Contains(report.Files, "relief.png") || !noted(report, "merged") {
		t.Errorf("got %v", report)
	}
	forms, zones := texelsIn(t, dir, "forms.png"), texelsIn(t, dir, "zones.png")
	for i := 0; i < len(relief.Pix); i += 4 {
		if got := []uint8{forms.Pix[i], forms.Pix[i+1], forms.Pix[i+3], zones.Pix[i+3]}; !slices.Equal(got, relief.Pix[i:i+4]) {
			t.Fatalf("texel %d is %v, want %v", i/4, got, relief.Pix[i:i+4])
		}
	}
}

// A cone looks the same however its picture is turned or mirrored, but only if
// its normals are turned and mirrored with it.
func TestFlattenedNormalsTurnWithTheirFrames(t *testing.T) {
	cone := painted(side, side, func(x, y int) [4]uint8 {
		away := mgl32.Vec2{float32(x) - 31.5, 31.5 - float32(y)}
		lean := away.Normalize().Mul(60)
		return [4]uint8{uint8(128 + lean[0]), uint8(128 + lean[1]), uint8(255 - 5*away.Len()), 255}
	})
	quarterTurn := func(uv mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{uv[1], 1 - uv[0]} }
	for name, c := range map[string]struct {
		move   func(uv *[2]mgl32.Vec2)
		tiling materials.Transform
	}{
		"material UVs turned":   {move: func(uv *[2]mgl32.Vec2) { uv[0] = quarterTurn(uv[0]) }},
		"object UVs turned":     {move: func(uv *[2]mgl32.Vec2) { uv[1] = quarterTurn(uv[1]) }},
		"material UVs mirrored": {move: func(uv *[2]mgl32.Vec2) { uv[0][0] = 1 - uv[0][0] }},
		"object UVs mirrored":   {move: func(uv *[2]mgl32.Vec2) { uv[1] = mgl32.Vec2{uv[1][1], uv[1][0]} }},
		"tiling turned":         {tiling: materials.Transform{Rotation: 90, Offset: [2]float32{0, 1}}},
		"tiling mirrored":       {tiling: materials.Transform{Repeat: [2]float32{1, -1}}},
	} {
		doc := onSquare(c.move)
		doc.Materials[0].ReliefTiling = c.tiling
		assign(doc, materials.ReliefMap, cone)
		if _, report := exported(t, doc, export.Options{}); !slices.Contains(report.Files, "relief.png") || !noted(report, "sixth") {
			t.Errorf("%s, not flattened: got %v", name, report)
		}
		dir, report := exported(t, doc, export.Options{Flatten: true})
		if slices.Contains(report.Files, "relief.png") || !noted(report, "flattened") {
			t.Errorf("%s: got %v", name, report)
		}
		if got := texelsIn(t, dir, "forms.png"); furthest(sameAsRelief(got), cone.Pix) > 2 {
			t.Errorf("%s: the cone changed; a corner is %v, want %v", name, *got.At(0, 0), *cone.At(0, 0))
		}
	}
}

// sameAsRelief moves a forms texture's Height to where a relief has it.
func sameAsRelief(forms *textures.Bytes) []uint8 {
	return painted(forms.Width, forms.Height, func(x, y int) [4]uint8 {
		p := forms.At(x, y)
		return [4]uint8{p[0], p[1], p[3], 255}
	}).Pix
}

func TestFlatteningAFineWeaveFiltersItAndKeepsItsTrueDepth(t *testing.T) {
	doc := onSquare(nil)
	doc.Materials[0].ReliefTiling = materials.Repeated(5)
	assign(doc, materials.ReliefMap, painted(side, side, func(x, _ int) [4]uint8 { return [4]uint8{uint8(68 + x%2*120), 128, 5, 255} }))
	const lean = 20 * math.Pi / 180
	own := [4]uint8{128, uint8(128.5 + 127*math.Sin(lean)), uint8(128.5 + 127*math.Cos(lean)), 200}
	assign(doc, materials.FormsMap, textures.Solid(side, side, own))
	dir, _ := exported(t, doc, export.Options{Flatten: true})
	own[3] -= 250 / 5
	if got := texelsIn(t, dir, "forms.png"); furthest(got.Pix, own[:]) > 1 {
		t.Errorf("got %v, want %v everywhere", *got.At(0, 0), own)
	}
}
