package paint

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
)

// firmly is the path of a mouse.
func firmly(pixels ...mgl32.Vec2) (path []Sample) {
	for _, at := range pixels {
		path = append(path, Sample{at, 1})
	}
	return path
}

func dabsOf(brush Brush, path ...Sample) []dab { return (&dabber{brush: brush}).along(path) }

func TestDabsAreSpacedTheSameHoweverThePointerReports(t *testing.T) {
	pieces := dabber{brush: hard}
	var found []dab
	for _, x := range []float32{0, 1, 1, 9.5, 10, 33, 50} {
		found = append(found, pieces.along(firmly(mgl32.Vec2{x, 0}))...)
	}
	want := dabsOf(hard, firmly(mgl32.Vec2{}, mgl32.Vec2{50, 0})...)
	if len(found) != 13 || len(want) != 13 || !found[12].at.ApproxEqual(want[12].at) {
		t.Errorf("the dabs are %v and %v", found, want)
	}
}

func TestPressureScalesOnlyWhatItIsToldTo(t *testing.T) {
	for _, c := range []struct{ size, flow bool }{{false, false}, {true, false}, {false, true}, {true, true}} {
		brush := Brush{Size: 40, Flow: 0.8, Spacing: 0.2, PressureSize: c.size, PressureFlow: c.flow}
		dabs := dabsOf(brush, Sample{mgl32.Vec2{}, 0}, Sample{mgl32.Vec2{400, 0}, 1})
		for i, d := range dabs {
			size, flow := brush.Size, brush.Flow
			if c.size {
				size *= lightestSize + (1-lightestSize)*d.at[0]/400
			}
			if c.flow {
				flow *= d.at[0] / 400
			}
			if mgl32.Abs(d.size-size) > 1e-3 || mgl32.Abs(d.flow-flow) > 1e-3 {
				t.Fatalf("%+v: a dab is %+v, want size %v and flow %v", c, d, size, flow)
			}
			if i > 0 && d.at[0]-dabs[i-1].at[0] > brush.Spacing*d.size+1e-3 {
				t.Fatalf("%+v: the line breaks into beads at %v", c, d.at)
			}
		}
	}
}

func TestAPensTapLeavesADabAsFirmAsItsHardest(t *testing.T) {
	var tap []Sample
	for _, pressure := range []float32{0, 0.3, 0.8, 0.4, 0} {
		tap = append(tap, Sample{mgl32.Vec2{9, 9}, pressure})
	}
	dabs := dabsOf(DefaultBrush(), tap...)
	if last := dabs[len(dabs)-1]; last.flow != 0.8*DefaultBrush().Flow {
		t.Errorf("the dabs are %+v", dabs)
	}
	if dabs := dabsOf(hard, tap...); len(dabs) != 1 {
		t.Errorf("a brush that takes no notice of pressure left %d dabs", len(dabs))
	}
}

func TestJitterFillsItsRangeAndKeepsToIt(t *testing.T) {
	brush := Brush{Size: 20, Flow: 1, Spacing: 0.1, Jitter: Jitter{Size: 0.5, Flow: 0.25, Angle: 0.5, Scatter: 2}}
	path := firmly(mgl32.Vec2{}, mgl32.Vec2{4000, 0})
	dabs := dabsOf(brush, path...)
	if !slices.Equal(dabs, dabsOf(brush, path...)) {
		t.Error("the same stroke gave other dabs")
	}
	for name, c := range map[string]struct {
		of        func(dab) float32
		low, high float32
	}{
		"size":    {func(d dab) float32 { return d.size }, 10, 20},
		"flow":    {func(d dab) float32 { return d.flow }, 0.75, 1},
		"angle":   {func(d dab) float32 { return d.angle }, -90, 90},
		"scatter": {func(d dab) float32 { return d.at[1] }, -40, 40},
	} {
		low, high := c.high, c.low
		for _, d := range dabs {
			low, high = min(low, c.of(d)), max(high, c.of(d))
		}
		if low < c.low || high > c.high || high-low < 0.9*(c.high-c.low) {
			t.Errorf("%s runs from %v to %v, want %v to %v", name, low, high, c.low, c.high)
		}
	}
}

func TestAStampCanTurnWithItsStroke(t *testing.T) {
	upwards := firmly(mgl32.Vec2{0, 100}, mgl32.Vec2{})
	dabs := dabsOf(Brush{Size: 20, Spacing: 1, Angle: 10, FollowStroke: true}, upwards...)
	if len(dabs) < 5 || slices.ContainsFunc(dabs, func(d dab) bool { return mgl32.Abs(d.angle-100) > 1e-3 }) {
		t.Errorf("the dabs are %+v", dabs)
	}
}

func TestALeashTakesTheShakeOutOfALine(t *testing.T) {
	var brush mgl32.Vec2
	for x := range 400 {
		pointer := mgl32.Vec2{float32(x), 5 * float32(math.Sin(float64(x)/2))}
		brush = Steadied(brush, pointer, 30)
		if mgl32.Abs(brush[1]) > 1 || pointer.Sub(brush).Len() > 30.001 {
			t.Fatalf("the pointer is at %v and the brush at %v", pointer, brush)
		}
	}
}

func TestEveryPresetLeavesAStrokeOfItsOwn(t *testing.T) {
	seen := map[string]bool{}
	for _, preset := range Presets {
		brush, err := preset.Load()
		if err != nil || (brush.Stamp != nil) != (preset.Tip != "") {
			t.Fatalf("%s has the stamp %v (%v)", preset.Name, brush.Stamp, err)
		}
		pix := brush.Preview(image.Pt(200, 50), materials.RGB{}).Pix
		if slices.Max(pix) < 100 || seen[string(pix)] {
			t.Errorf("%s is faint, at %d, or the same as another", preset.Name, slices.Max(pix))
		}
		seen[string(pix)] = true
	}
}
