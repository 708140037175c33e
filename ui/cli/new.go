package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"patina/stack/project"
)

func init() { register[newCommand]("new", "Make a project from anything that the window opens.") }

type newCommand struct {
	Source string `arg:"" help:"A project, a model, a folder of textures, or a sample's name."`
	Output string `short:"o" required:"" placeholder:"FILE.patina" help:"The project to write."`
	sourceFlags
}

func (c *newCommand) Run(ctx context.Context, term *Terminal) error {
	if !strings.EqualFold(filepath.Ext(c.Output), project.Extension) {
		return usageError{fmt.Errorf("%s: a project's name must end in %s", c.Output, project.Extension)}
	}
	progress, done := term.progress("Baking")
	doc, notes, err := c.open(ctx, c.Source, progress)
	done()
	if err != nil {
		return err
	}
	term.note(notes...)
	return project.Save(c.Output, doc)
}
