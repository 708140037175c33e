package palette

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"patina/materials"
	"patina/materials/library"
	"patina/presets"
)

// Builtin is a look that comes with Patina.
type Builtin struct {
	Name string
	// Look makes it from the library, once.
	Look func() *presets.Look
}

// lookSpec names a look's library materials.
type lookSpec struct {
	grime, dust materials.RGB
	emissionMax float32
	// lamplight shines through the glass row.
	lamplight materials.RGB
	// building has a material for each of presets.BuildingRows, and others pairs a row's name with its material.
	building [7]string
	others   [][2]string
}

// Looks lists the built-in looks in menu order.
var Looks = []Builtin{
	builtin("Mountain shrine", lookSpec{
		materials.RGB{0.024, 0.023, 0.012}, materials.RGB{0.4, 0.38, 0.3}, 2, materials.RGB{1, 0.45, 0.1},
		[...]string{"Granite", "Red lacquer", "Verdigris copper", "Oak floor", "Walnut", "Gold", "Paper"},
		[][2]string{{"cloth", "Ivory silk"}, {"thatch", "Thatch"}, {"moss", "Moss"}, {"bronze", "Aged bronze"}},
	}),
	builtin("Harbour town", lookSpec{
		materials.RGB{0.027, 0.021, 0.013}, materials.RGB{0.45, 0.41, 0.31}, 1.5, materials.RGB{0.8, 0.5, 0.2},
		[...]string{"Plaster", "Gloss blue paint", "Roof tile", "Cobblestones", "Weathered planks", "Wrought iron", "Glass"},
		[][2]string{
			{"cloth", "Canvas"}, {"brick", "Red brick"}, {"slate", "Slate roof"}, {"rubble", "Stone wall"}, {"deck", "Teak deck"},
			{"rope", "Burlap"}, {"brass", "Brass"}, {"kettle", "Copper"}, {"hull", "Matte black paint"}, {"buoy", "Gloss red paint"},
			{"leather", "Brown leather"}, {"sand", "Sand"}, {"water", "Water"}, {"leaves", "Hedge"},
		},
	}),
	builtin("Desert palace", lookSpec{
		materials.RGB{0.07, 0.035, 0.014}, materials.RGB{0.69, 0.51, 0.26}, 1.5, materials.RGB{1, 0.55, 0.15},
		[...]string{"Sandstone", "White marble", "Cobalt glaze", "Terracotta tiles", "Mahogany", "Brushed brass", "Amber glass"},
		[][2]string{{"cloth", "Red cotton"}, {"adobe", "Adobe"}, {"mosaic", "Zellige tiles"}, {"sand", "Sand"}},
	}),
	builtin("Northern keep", lookSpec{
		materials.RGB{0.014, 0.017, 0.011}, materials.RGB{0.55, 0.58, 0.6}, 2.5, materials.RGB{0.7, 0.23, 0.03},
		[...]string{"Basalt", "Limestone", "Slate roof", "Flagstones", "Oak", "Steel", "Green glass"},
		[][2]string{{"cloth", "Wool felt"}, {"thatch", "Thatch"}, {"snow", "Snow"}, {"embers", "Embers"}},
	}),
	builtin("Foundry", lookSpec{
		materials.RGB{0.009, 0.007, 0.005}, materials.RGB{0.16, 0.13, 0.11}, 4, materials.RGB{0.6, 0.09, 0.006},
		[...]string{"Old brick", "Gloss yellow paint", "Corrugated steel", "Tread plate", "Cast iron", "Copper", "Dirty glass"},
		[][2]string{{"cloth", "Denim"}, {"concrete", "Concrete"}, {"rubber", "Rubber"}, {"melt", "Lava"}},
	}),
	builtin("Orbital station", lookSpec{
		materials.RGB{0.007, 0.009, 0.012}, materials.RGB{0.27, 0.27, 0.3}, 6, materials.RGB{0.005, 0.2, 0.33},
		[...]string{"White plastic", "Matte blue paint", "Titanium", "Rubber", "Carbon fibre", "Chrome", "Frosted glass"},
		[][2]string{{"cloth", "Gloss red paint"}, {"foil", "Gold leaf"}, {"hull", "Brushed steel"}, {"sign", "Neon"}},
	}),
}

func builtin(name string, r lookSpec) Builtin {
	return Builtin{name, sync.OnceValue(func() *presets.Look {
		look := &presets.Look{Name: name, GrimeColor: r.grime, DustColor: r.dust, EmissionMax: r.emissionMax}
		add := func(row, material string) {
			look.Rows = append(look.Rows, RowOf(row, library.Builtin(material), look.EmissionMax))
		}
		for i, material := range r.building {
			add(presets.BuildingRows[i], material)
		}
		for _, other := range r.others {
			add(other[0], other[1])
		}
		glaze(&look.Rows[look.RowByName("glass")], r.lamplight)
		return look
	})}
}

// glaze turns a row into a lit window. A palette is opaque, so the dark room
// behind stands in for the tint of the glass.
func glaze(row *presets.Row, lamplight materials.RGB) {
	const room = 0.25
	for block := range presets.BlockCount {
		for i := range *row.Of(block) {
			shade := &(*row.Of(block))[i]
			shade.Color = shade.Color.Scale(room)
		}
	}
	setEmission(row, lamplight)
}

// Find returns the built-in look of a name, or else opens the look at that path.
func Find(nameOrPath string) (*presets.Look, error) {
	if i := slices.IndexFunc(Looks, func(s Builtin) bool { return library.Key(s.Name) == library.Key(nameOrPath) }); i >= 0 {
		return Looks[i].Look(), nil
	}
	if stem(nameOrPath) == nameOrPath {
		var names []string
		for _, builtin := range Looks {
			names = append(names, builtin.Name)
		}
		return nil, fmt.Errorf(
			"%s: is not a look's file (%s) or a built-in look (%s)", nameOrPath, strings.Join(endings(), ", "), strings.Join(names, ", "),
		)
	}
	return open(nameOrPath)
}
