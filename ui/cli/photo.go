package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"patina/stack/importers"
	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/textures/photo"
)

func init() { register[photoCommand]("photo", "Make a tiling material from a photograph.") }

type photoCommand struct {
	Photo  string `arg:"" help:"A photograph of a flat surface."`
	Output string `short:"o" required:"" placeholder:"DIR|FILE.toml" help:"A folder for the colour, normal, height and roughness maps, or a library material."`

	Corners     []int   `placeholder:"X,Y" help:"Eight numbers, in pixels: the top left, top right, bottom right and bottom left of a rectangle on the surface. The default is the largest square."`
	Size        int     `default:"1024" placeholder:"N" help:"Texels on the longer side (default ${default})."`
	Even        float32 `default:"0.5" help:"From 0 to 1: how far to even out the light."`
	NoTile      bool    `help:"Keep the whole crop, and do not join its edges."`
	Depth       float32 `default:"0.5" help:"From 0 to 1: how strong the relief is."`
	LightIsDeep bool    `help:"Sink what is light, such as pale mortar, and not what is dark."`
	Roughness   float32 `default:"0.75" help:"From 0 to 1: how rough it is on average."`
	Variation   float32 `default:"0.5" help:"From 0 to 1: how much rougher hollows and grainy places are."`
	forceFlag
}

func (c *photoCommand) Run(ctx context.Context, term *Terminal) error {
	source, err := importers.ReadPhotograph(c.Photo)
	if err != nil {
		return err
	}
	settings, err := c.settings(source)
	if err != nil {
		return usageError{err}
	}
	maps, err := source.Make(ctx, settings)
	if err != nil {
		return err
	}
	guard := safefile.Guard{Force: c.Force}.With(c.Photo)
	if strings.EqualFold(filepath.Ext(c.Output), ".toml") {
		data, err := importers.MaterialOfPhotograph(nameOfSource(c.Output), maps).Encode()
		if err != nil {
			return err
		}
		return guard.Write(c.Output, safefile.Bytes(data))
	}
	return c.writeMaps(guard, maps, term)
}

func (c *photoCommand) settings(source *photo.Photo) (photo.Settings, error) {
	s := photo.Settings{
		Corners: source.DefaultSettings().Corners, Size: c.Size, Even: c.Even, Tile: !c.NoTile,
		Depth: c.Depth, LightIsDeep: c.LightIsDeep, Roughness: c.Roughness, Variation: c.Variation,
	}
	if c.Corners != nil && len(c.Corners) != 2*len(s.Corners) {
		return s, fmt.Errorf("--corners takes eight numbers, not %d", len(c.Corners))
	}
	width, height := source.Levels[0].Size()
	sides := [2]int{width, height}
	for i, pixels := range c.Corners {
		s.Corners[i/2][i%2] = float32(pixels) / float32(sides[i%2])
	}
	return s, s.Check()
}

func (c *photoCommand) writeMaps(guard safefile.Guard, maps *photo.Maps, term *Terminal) error {
	name := nameOfSource(c.Photo)
	batch, err := guard.BeginExport(c.Output, safefile.Export{Target: "photo", Name: name})
	if err != nil {
		return err
	}
	defer batch.Close()
	for role, img := range map[string]textures.Image{
		"basecolor": maps.Colour, "normal_gl": maps.Normal, "height": maps.Height, "roughness": maps.Roughness,
	} {
		if err := batch.Write(name+"_"+role+".png", func(w io.Writer) error { return imagefile.EncodePNG(w, img) }); err != nil {
			return err
		}
	}
	if _, err := batch.Commit(); err != nil {
		return err
	}
	term.note(fmt.Sprintf("Wrote 4 maps of %d×%d to %s", maps.Colour.Width, maps.Colour.Height, c.Output))
	return nil
}
