package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"patina/stack"
	"patina/stack/bake"
	"patina/stack/importers"
	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/imagefile"
)

func init() { register[bakeCommand]("bake", "Bake a map of a model, on its object UVs.") }

type bakeCommand struct {
	Model    string  `arg:"" help:"A model, a project, or a sample's name."`
	Output   string  `short:"o" required:"" placeholder:"FILE.png" help:"The picture to write. A model's further objects go to FILE-2.png and so on."`
	Map      string  `default:"ao" enum:"${bake_maps}" help:"One of ${enum}."`
	Size     int     `default:"1024" placeholder:"N" help:"Texels on the longer side (default ${default})."`
	Samples  int     `default:"64" placeholder:"N" help:"Rays for each texel (default ${default})."`
	Distance float32 `placeholder:"D" help:"How far rays go, in model units. By default occlusion has no limit and the rest suit the model."`
	Padding  *int    `placeholder:"N" help:"Grow islands by N texels. By default they fill the picture."`
	Uniform  bool    `help:"For ao: weigh all of the sky alike, not by the cosine."`
	Ground   bool    `help:"For ao: stand the model on an endless floor."`
	High     string  `placeholder:"MODEL" help:"For normal and height: the high-poly model."`
	Depth    int     `default:"0" enum:"0,8,16" placeholder:"8|16" help:"Bits a component. By default position and height have 16 and the rest 8."`
	noForceNeeded
}

// heightKey asks for the second picture of a high-poly bake.
const heightKey = "height"

func bakeHelp() kong.Vars {
	var keys []string
	for _, k := range bake.Kinds {
		keys = append(keys, k.Key)
	}
	return kong.Vars{"bake_maps": strings.Join(append(keys, heightKey), ",")}
}

func (c *bakeCommand) kind() *bake.Kind {
	at := slices.IndexFunc(bake.Kinds, func(k bake.Kind) bool { return k.Key == c.Map || k.NeedsHighPoly() && c.Map == heightKey })
	return &bake.Kinds[at]
}

func (c *bakeCommand) Run(ctx context.Context, term *Terminal) error {
	options, err := c.options()
	if err != nil {
		return usageError{err}
	}
	doc, _, err := importers.Open(ctx, c.Model)
	if err != nil {
		return err
	}
	bakeObject, err := c.baker(ctx, doc, options)
	if err != nil {
		return err
	}
	batch, err := c.guard(doc).Begin(filepath.Dir(c.Output))
	if err != nil {
		return err
	}
	defer batch.Close()
	progress, done := term.progress("Baking")
	defer done()
	for object := range doc.Objects {
		img, err := bakeObject(object, progress.Step(object, len(doc.Objects)))
		if err != nil {
			return fmt.Errorf("%s: %w", c.Model, err)
		}
		if err := batch.Write(c.fileName(object), func(w io.Writer) error { return imagefile.EncodePNG(w, c.atDepth(img)) }); err != nil {
			return err
		}
	}
	if _, err := batch.Commit(); err != nil {
		return err
	}
	done()
	c.noteResults(term, doc)
	return nil
}

// guard lets a script bake again the very map that its model reads.
func (c *bakeCommand) guard(doc *stack.Document) safefile.Guard {
	guard := doc.Guard()
	guard.Inputs = slices.DeleteFunc(guard.Inputs, safefile.IsSigned)
	return guard.With(c.Model, c.High)
}

func (c *bakeCommand) options() (bake.Options, error) {
	options := bake.DefaultOptions()
	options.Size = c.Size
	options.Samples = c.Samples
	options.Distance = c.Distance
	options.Uniform = c.Uniform
	options.Ground = c.Ground
	if c.Padding != nil {
		options.Padding = *c.Padding
	}
	fromHigh := c.kind().NeedsHighPoly()
	switch {
	case !strings.EqualFold(filepath.Ext(c.Output), ".png"):
		return options, fmt.Errorf("%s: a baked map's name must end in .png", c.Output)
	case fromHigh && c.High == "":
		return options, fmt.Errorf("--map %s needs --high MODEL; a model's own normals are --map world_normal", c.Map)
	case !fromHigh && c.High != "":
		return options, fmt.Errorf("--high %s goes with --map normal or --map height", c.High)
	}
	if err := textures.CheckSize(c.Size, c.Size); err != nil {
		return options, fmt.Errorf("--size: %w", err)
	}
	return options, options.Check()
}

// objectBaker bakes the chosen map of one object.
type objectBaker func(object int, progress stack.Progress) (textures.Image, error)

func (c *bakeCommand) baker(ctx context.Context, doc *stack.Document, options bake.Options) (objectBaker, error) {
	request := bake.Request{Document: doc, Options: options}
	if c.High != "" {
		finer, _, err := importers.Open(ctx, c.High)
		if err != nil {
			return nil, err
		}
		request.HighPoly = finer.Model
	}
	return func(object int, progress stack.Progress) (textures.Image, error) {
		request.Sheet = stack.ObjectID(object)
		result, err := c.kind().Run(ctx, request, progress, nil)
		if c.Map == heightKey {
			return result.Height, err
		}
		return result.Image, err
	}, nil
}

func (c *bakeCommand) atDepth(img textures.Image) textures.Image {
	if c.Depth == 16 || c.Depth == 0 && (c.Map == "position" || c.Map == heightKey) {
		return img
	}
	return textures.Convert[uint8](img)
}

func (c *bakeCommand) fileName(object int) string {
	name := filepath.Base(c.Output)
	ending := filepath.Ext(c.Output)
	if object == 0 {
		return name
	}
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, ending), object+1, ending)
}

func (c *bakeCommand) noteResults(term *Terminal, doc *stack.Document) {
	if len(doc.Objects) > 1 {
		for i, object := range doc.Objects {
			term.note(c.fileName(i) + ": " + object.Name)
		}
	}
	if doc.Model.GeneratedUVs {
		term.note("The map lies on generated UVs. \"patina export\" writes the model that has them.")
	}
}
