package weathering

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patina/materials"
)

func guessOf(t Texel, names ...string) string {
	return NewGuess(Clues{Names: names, Shader: materials.Solid, Texels: []Texel{t}}, Substances()).At(t)
}

func TestNamesAndTexelsTellTheSubstance(t *testing.T) {
	matte := Texel{Color: materials.Grey(0.4), Smoothness: 0.4}
	metal := func(r, g, b float32) Texel { return Texel{Color: materials.RGB{r, g, b}, MSpec: 1, Smoothness: 0.7} }
	for _, c := range []struct {
		want  string
		texel Texel
		names []string
	}{
		{"plastic", metal(1, 1, 1), []string{"venus.002"}},
		{"glass", matte, []string{"LensesMat"}},
		{"wood", matte, []string{"M_OakPlanks_02"}},
		{"wood", matte, []string{"wooden_wheel"}},
		{"rubber", Texel{Color: materials.Grey(0.03)}, []string{"Material.001", "front_tyres"}},
		{"paint over metal", matte, []string{"Material", "DeliveryTruck"}},
		{"paint over wood", matte, []string{"painted_wooden_cabinet"}},
		{"plaster", matte, []string{"painted wall"}},
		{"paint over wood", Texel{Color: materials.Grey(0.3), Smoothness: 0.9}, []string{"walnut"}},
		{"plastic", matte, []string{"carpenter"}},
		{"wood", Texel{Color: materials.RGB{0.25, 0.2, 0.15}}, []string{"barrel_01"}},
		{"paint over metal", Texel{Color: materials.RGB{0.05, 0.15, 0.4}}, []string{"barrel_01"}},
		{"iron", Texel{Color: materials.Grey(0.04)}, []string{"AssaultRifle"}},
		{"iron", metal(0.56, 0.57, 0.58), []string{"lambert1"}},
		{"gold", metal(1, 0.77, 0.34), []string{"lambert1"}},
		{"copper", metal(0.95, 0.55, 0.4), []string{"lambert1"}},
		{"stainless steel", metal(0.56, 0.57, 0.58), []string{"stainless_steel_sink"}},
		{"plastic", Texel{Color: materials.Grey(0.8), MSpec: 1}, []string{"Material"}},
	} {
		if got := guessOf(c.texel, c.names...); got != c.want {
			t.Errorf("%q with %v is %s, want %s", c.names, c.texel, got, c.want)
		}
	}
}

func TestACharacterIsClothAndSkinWhateverItsMeanColour(t *testing.T) {
	shirt := Texel{Color: materials.RGB{0.6, 0.1, 0.02}, Smoothness: 0.6}
	trousers := Texel{Color: materials.Grey(0.04), Smoothness: 0.6}
	face := Texel{Color: materials.RGB{0.55, 0.3, 0.2}, Smoothness: 0.6}
	buckle := Texel{Color: materials.Grey(0.56), MSpec: 1, Smoothness: 0.7}
	guess := func(material, nodes string) (found []string) {
		clues := Clues{Names: []string{material}, Nodes: strings.Fields(nodes), Texels: []Texel{shirt, trousers, face}}
		for _, texel := range []Texel{shirt, trousers, face, buckle} {
			found = append(found, NewGuess(clues, Substances()).At(texel))
		}
		return found
	}
	const mixamo = "mixamorig:Hips mixamorig:LeftUpLeg mixamorig:Neck"
	for _, c := range []struct{ material, nodes, want string }{
		{"Body", mixamo, "cloth cloth skin iron"},
		{"Material", "pelvis thigh_l head", "cloth cloth skin iron"},
		{"Material", "DEF-spine.001 upper_arm.L neck", "cloth cloth skin iron"},
		{"OakPuppet", mixamo, "wood wood wood iron"},
		{"Material", "Seat Leg.001 Arm_L Head_rest", "wood wood wood iron"},
	} {
		if got := strings.Join(guess(c.material, c.nodes), " "); got != c.want {
			t.Errorf("%s on %s is %s, want %s", c.material, c.nodes, got, c.want)
		}
	}
}

func TestAStoneHouseNeverRusts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		share := rapid.Float32Range(0, 1)
		color := materials.RGB{share.Draw(t, "r"), share.Draw(t, "g"), share.Draw(t, "b")}
		texel := Texel{color, share.Draw(t, "metal"), share.Draw(t, "smoothness")}
		name := rapid.SampledFrom([]string{"stone_house", "House", "storehouse_plaster", "CastleWall", "leather mattress"}).Draw(t, "name")
		if got := Find(Substances(), guessOf(texel, "Material", name)); got.Bleeds > 0 {
			t.Fatalf("%s with %v is %s", name, texel, got.Name)
		}
	})
}

func TestUsersAddTheirOwn(t *testing.T) {
	library := t.TempDir()
	for name, text := range map[string]string{
		"substances/chitin.toml": "\ufeffname = \"Chitin\"\r\nhold = 0.3\r\nbecomes = \"#806040\"\r\n",
		"substances/typo.toml":   "name = \"typo\"\nhodl = 0.3\n",
		"substances/wet.toml":    "name = \"wet\"\nhold = 30\n",
		"climates/desert.toml":   "name = \"desert\"\nrain = 1\n",
	} {
		path := filepath.Join(library, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	substances, problems := SubstancesIn(library)
	if chitin, err := Choose(substances, problems, "CHITIN"); err != nil || chitin.Hold != 0.3 {
		t.Errorf("chitin is %v, %v", chitin, err)
	}
	if len(problems) != 2 || !strings.Contains(problems[0].Error(), `"hodl"`) || !strings.Contains(problems[1].Error(), "wet.toml") {
		t.Errorf("the problems are %v", problems)
	}
	if climates, _ := ClimatesIn(library); Find(climates, "desert").Rain != 1 || Find(Climates(), "desert").Rain == 1 {
		t.Error("the user's desert must replace the built-in one in their list alone")
	}
}
