package cli

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/stack"
	"patina/stack/bake"
	"patina/textures/noise"
)

func init() { register[keysCommand]("keys", "List the keys that --set takes.") }

// namedKeys take the name of something that has to be found or read.
var namedKeys = []struct {
	key, takes, help string
	parse            func(name string) (stack.Edit, error)
}{
	{"sky", "name or file", "A made sky or your own. It brings its sun and exposure, so set it first.", parseSky},
	{"climate", "name", "Temperate, tropical, desert, coastal, arctic, industrial, indoors, battle, or your own.", parseClimate},
	{"substance", "name, or guess", "What every material is made of, such as iron or paint_over_wood.", parseSubstance},
	{"moving", "part name", "Marks a part that has no fixed way up, so that nothing streaks it. May be repeated.", parseMoving},
	{"leak", "x,y,z", "Adds a leak, which runs down the model from that point. May be repeated.", parseLeak},
	{"turns_into", "library name", "What lies under every material's breaks.", parseTurnsInto},
	{"look", "name or file", "Dresses the model in a built-in look, a .look file or a palette's picture.", parseLook},
	{"plane_material", "library name", "The material below the plane. Setting it turns the plane on.", parsePlaneMaterial},
	{"plane_noise", "pattern or image", "What roughens the plane's edge.", parsePlaneNoise},
}

func parseSky(name string) (stack.Edit, error) {
	sky, err := stack.OpenSky(name)
	return func(d *stack.Document) { _ = d.Stage.SetSky(sky) }, err // it fails only where OpenSky has
}

func parsePlaneMaterial(name string) (stack.Edit, error) {
	m, err := library.ChosenFolder().Find(name)
	if err != nil {
		return nil, err
	}
	return bake.BelowPlane(context.Background(), m)
}

func parsePlaneNoise(name string) (_ stack.Edit, err error) {
	var source layers.Source
	if _, known := noise.KindByName(name); known {
		source.Pattern.Kind = name
	} else {
		source.Picture, err = layers.ReadPicture(name)
	}
	return func(d *stack.Document) { d.Stage.Plane.Noise = source }, err
}

type keysCommand struct{}

func (*keysCommand) Run(_ context.Context, term *Terminal) error {
	table := tabwriter.NewWriter(term.Out, 0, 0, 2, ' ', 0)
	row := func(key, takes, help string) { fmt.Fprintf(table, "%s\t%s\t%s\n", key, takes, help) }
	row("color", "#rrggbb", materials.Albedo.Info().Tip)
	for c := range materials.ChannelCount {
		switch info := c.Info(); {
		case c == materials.Albedo:
			row(info.Key, "#rrggbb", "The colour as the albedo texture stores it, before the coat darkens it.")
		case info.Components() == 3:
			row(info.Key, "#rrggbb", info.Tip)
		default:
			row(info.Key, "0 to 1", info.Tip)
		}
	}
	for _, s := range stack.Settings {
		switch s.Form {
		case stack.Number:
			row(s.Key, fmt.Sprint(s.Min, " to ", s.Max, s.Unit), s.Tip)
		case stack.Colour:
			row(s.Key, "#rrggbb", s.Tip)
		case stack.Switch:
			row(s.Key, "on|off", s.Tip)
		case stack.Choice:
			row(s.Key, strings.Join(s.Choices, "|"), s.Tip)
		}
	}
	for _, named := range namedKeys {
		row(named.key, named.takes, named.help)
	}
	return table.Flush()
}
