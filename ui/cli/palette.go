package cli

import (
	"context"
	"fmt"

	"patina/materials/library"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/palette"
)

func init() {
	register[paletteCommand]("palette", "Bake a model for a look, and write it with the look's three pictures.")
}

type paletteCommand struct {
	Source string `arg:"" help:"A project, a model, or a sample's name."`
	Output string `short:"o" required:"" placeholder:"DIR" help:"The folder to write."`
	sourceFlags
	forceFlag
}

func (c *paletteCommand) Run(ctx context.Context, term *Terminal) error {
	progress, done := term.progress("Baking")
	doc, notes, err := c.open(ctx, c.Source, progress)
	done()
	if err != nil {
		return err
	}
	term.note(notes...)
	if doc.Styling.Look == nil {
		return usageError{fmt.Errorf("%s has no look: give one, such as --set look=%s", c.Source, library.FileName(palette.Looks[0].Name))}
	}
	texels, err := composite.Of(ctx, doc.WithoutSolo().WithFlatDecay())
	if err != nil {
		return err
	}
	return palette.Export(ctx, c.Output, texels, doc.Styling.Look, c.guard(doc, c.Source, c.Force))
}

func parseLook(nameOrPath string) (stack.Edit, error) {
	look, err := palette.Find(nameOrPath)
	return func(d *stack.Document) {
		d.Styling.Look = look
		d.Styling.Shown = true
	}, err
}
