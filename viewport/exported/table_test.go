package exported

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/materials/golden"
	"patina/stack/export/live"
	"patina/textures"
)

// The table's picture has a column for each point and a row for each input. The answers come back in a square.
const (
	tableWidth  = 1024
	tableHeight = 64
	answerSide  = 32
)

// table is one style's points, as a port can draw them all at once.
type table struct {
	style  string
	points []golden.Row
	inputs *textures.Floats
	// source is the shared functions and then probe, which reads the inputs by read_table.
	source string
}

var decayOfStyle = map[string]string{
	"flat": `
	float share = worn_share(c.wear, wear_threshold($detail.a, t.occlusion, t.zones.g, c.dead), 0.0);
	FlatDecay m = FlatDecay($material_grime_color, $material_dust_color, Swatch($material_decayed_albedo, $material_decayed_optics),
		Swatch($material_dead_albedo, $material_dead_optics), Swatch($material_mottle_albedo, $material_mottle_optics));
	Surface own = flatly_decayed(made, t, m, c, share, $normal.y);
	float bare = 1.0;`,
	"weathered": `
	Exposure x = exposure_of(t, $weather, $aged, $noises, $shift, $normal.y);
	Weathering m = Weathering($w_grime_color, $w_dust_color, $w_stain_color, $w_growth_color, $w_bleach,
		Swatch($w_under_albedo, $w_under_optics), Swatch($w_faded_albedo, $w_faded_optics), Swatch($w_growth_albedo, $w_growth_optics));
	Weathered w = weathered(made, x, m, c, break_depth(x, c), 0.0);
	Surface own = w.surface;
	float bare = w.bare;`,
}

func tables(t *testing.T) []*table {
	return []*table{newTable(t, "flat", golden.Flat.Rows()), newTable(t, "weathered", golden.Weathered.Rows())}
}

func newTable(t *testing.T, style string, points []golden.Row) *table {
	tb := &table{style: style, points: points, inputs: textures.New[float32](tableWidth, tableHeight)}
	first := inputsOf(&points[0].Point)
	names := slices.Sorted(maps.Keys(first))
	for x := range points {
		inputs := inputsOf(&points[x].Point)
		for y, name := range names {
			copy(tb.inputs.At(x, y)[:], inputs[name])
		}
	}
	probe := strings.Replace(readText(t, "testdata/probe.glsl"), "DECAY", decayOfStyle[style], 1)
	tb.source = live.Library() + regexp.MustCompile(`\$\w+`).ReplaceAllStringFunc(probe, func(name string) string {
		row := (float32(slices.Index(names, name[1:])) + 0.5) / tableHeight
		return fmt.Sprintf("read_table(vec2(u, %v)).%s", row, "xyzw"[:len(first[name[1:]])])
	})
	return tb
}

func inputsOf(p *materials.Point) map[string][]float32 {
	texel := func(stored [4]uint8, isSRGB bool) (v mgl32.Vec4) {
		for c := range v {
			v[c] = float32(stored[c]) / 255
			if isSRGB && c < 3 {
				v[c] = textures.LinearOfByte[stored[c]]
			}
		}
		return v
	}
	scene, plane := &p.Scene, &p.Scene.Plane
	u := materials.Uniforms{
		"condition": live.Packed(p.Condition), "detail": texel(p.Texels.Detail, false),
		"position": materials.RGB(p.Position), "normal": materials.RGB(p.Normal.Normalize()), "view": materials.RGB(p.View.Normalize()),
		"team_primary": scene.Primary, "team_secondary": scene.Secondary, "ground_color": scene.GroundColor,
		"sun_direction": materials.RGB(scene.SunDirection.Normalize()), "sun_color": scene.SunColor,
		"sun_power":    materials.SunPower(scene.SunDiameter) / 1024, // Eevee clamps an image to 65,504
		"plane_normal": materials.RGB(plane.UnitNormal()),
		"plane_height": plane.Height, "plane_offset": plane.Offset, "plane_size": plane.Size,
	}
	for t := range materials.TextureCount {
		u[t.String()] = texel(p.Texels.Of[t], t.IsSRGB())
	}
	u["colormap"] = materials.RGB(u["colormap"].(mgl32.Vec4).Vec3())
	for level, sky := range scene.SkyLevels {
		u[fmt.Sprint("sky", level)] = sky
	}
	u.AddConstants("material", &p.Material)
	u.AddSwatch("under", plane.Under)
	if w := p.Weathering; w != nil {
		u.AddWeathering("w", &w.Weathering)
		u["noises"] = mgl32.Vec4{w.Noise.Broad, w.Noise.Streak, w.Noise.Fine, w.Noise.Grain}
		u["shift"] = materials.RGB(w.Noise.Shift)
	}
	return u.Vectors()
}

// check takes four floats for each cell, and holds them to what Patina holds itself to.
func (tb *table) check(t *testing.T, answers []float32) {
	t.Helper()
	wrong := 0
	for i, p := range tb.points {
		got := materials.RGB(answers[4*i:])
		for c, want := range p.Want {
			if !(mgl32.Abs(got[c]-want) <= 0.5/255+0.01*want) {
				wrong++
				if wrong <= 3 {
					t.Errorf("%s point %d is %v, want %v", tb.style, i, got, p.Want)
				}
				break
			}
		}
	}
	if wrong > 0 {
		t.Errorf("%d of %d %s points are wrong", wrong, len(tb.points), tb.style)
	}
}
