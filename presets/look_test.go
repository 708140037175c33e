package presets

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
)

func randomLook(seed uint64, rows int) *Look {
	random := rand.New(rand.NewPCG(seed, 0))
	value := func() float32 { return 0.05 + 0.9*random.Float32() }
	color := func() materials.RGB { return materials.RGB{value(), value(), value()} }
	look := &Look{Name: "Random", GrimeColor: color(), DustColor: color(), EmissionMax: 3, Rows: make([]Row, rows)}
	for i := range look.Rows {
		look.Rows[i].Name = fmt.Sprint("material ", i)
		for block := range BlockCount {
			*look.Rows[i].Of(block) = Ramp{{color(), value(), value(), value(), color()}, {color(), value(), value(), value(), color()}}
		}
	}
	return look
}

func TestPalettesHaveTheFormatsLayout(t *testing.T) {
	for rows, height := range map[int]int{1: 64, 16: 64, 17: 128, 32: 128} {
		look := randomLook(1, rows)
		if p := look.Palette(); p.Base.Width != 128 || p.Base.Height != height || p.Check() != nil {
			t.Errorf("%d rows make %d×%d", rows, p.Base.Width, p.Base.Height)
		}
		want := mgl32.Vec2{(2 + 28*0.25) / 128, float32(4*(rows-1)+2) / float32(height)}
		if got := look.UV(rows-1, 0.25); got != want {
			t.Errorf("the last of %d rows is at %v, want %v", rows, got, want)
		}
	}
}

func TestACellFiltersToItsRamp(t *testing.T) {
	look := randomLook(2, 20)
	p := look.Palette()
	for row := range look.Rows {
		for block := range BlockCount {
			for _, light := range []float32{0, 0.01, 0.37, 1} {
				got, want := p.At(row, block, light), look.Rows[row].Of(block).At(light)
				if !block.Glows() {
					want.Emission = materials.RGB{}
				}
				if worst := max(mgl32.Abs(got.Color[1]-want.Color[1]), mgl32.Abs(got.Roughness-want.Roughness),
					mgl32.Abs(got.Emission[2]-want.Emission[2])); worst > 0.005 {
					t.Fatalf("row %d, %s, light %g: %v, want %v", row, block, light, got, want)
				}
			}
		}
	}
}

func TestPicturesReadBackAsTheyAre(t *testing.T) {
	look := randomLook(3, 19)
	p := look.Palette()
	if same, err := p.Look(look); err != nil || !reflect.DeepEqual(same, look) {
		t.Fatalf("untouched pictures changed the look: %v", err)
	}
	*p.Base.At(40, 6) = [4]uint8{255, 0, 255, 255} // as if painted in another program
	for _, drawn := range []*Look{look, nil} {
		read, err := p.Look(drawn)
		if err != nil || len(read.Rows) != 19 {
			t.Fatalf("%v, with %d rows", err, len(read.Rows))
		}
		for i := range read.Rows {
			for block := range BlockCount {
				if !p.shows(&read.Rows[i], i, block, 1) {
					t.Errorf("row %d's %s block changed", i, block)
				}
			}
		}
	}
}

func TestALooksFileKeepsEverything(t *testing.T) {
	look := randomLook(4, 3)
	data, _ := json.MarshalIndent(look, "", "\t")
	read, err := DecodeLook([]byte("\ufeff" + strings.ReplaceAll(string(data), "\n", "\r\n")))
	if err != nil || !reflect.DeepEqual(read, look) {
		t.Fatalf("read %v: %v", read, err)
	}
	for _, c := range []struct{ from, to, cause string }{
		{`"version": 1`, `"version": 2`, "format 2"},
		{`"version": 1,`, ``, "no version"},
		{`"dust_color"`, `"dust_colour"`, "dust_colour"},
		{`"material 1"`, `"Material 0"`, "row 2 needs a name"},
		{`"roughness": 0`, `"roughness": 7`, "made block"},
		{`"emission_max": 3`, `"emission_max": 0`, "emission_max"},
	} {
		_, err := DecodeLook([]byte(strings.Replace(string(data), c.from, c.to, 1)))
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("with %s: %v", c.to, err)
		}
	}
}

func TestTheFirstFormatStillOpens(t *testing.T) {
	const ramp = `[{"color": "#000000", "occlusion": 1, "roughness": 0.5, "metal": 0},
		{"color": [1, 0.5, 0], "occlusion": 1, "roughness": 0.5, "metal": 1, "emission": [1, 1, 1]}]`
	look, err := DecodeLook([]byte(`{"version": 1, "name": "Old", "grime_color": [0, 0, 0], "dust_color": 0.5, "emission_max": 2, "rows": [
		{"name": "wall", "library": "Brick", "made": ` + ramp + `, "decayed": ` + ramp + `,
		"dead": ` + ramp + `, "mottle": ` + ramp + `}]}`))
	if err != nil || look.Rows[0].Dead.At(0.5).Color != (materials.RGB{0.5, 0.25, 0}) {
		t.Fatal(look, err)
	}
}
