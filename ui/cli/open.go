package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"patina/stack/samples"
	"patina/textures/userfile"
)

type openCommand struct {
	Source string `arg:"" optional:"" default:"sample" help:"A project, a model, a folder of textures, or a sample's name."`
}

// Run answers a slip of the keys in the terminal, where it was made, and not in a window.
func (c *openCommand) Run(_ context.Context, term *Terminal) error {
	_, err := os.Stat(c.Source)
	switch {
	case err == nil || slices.Contains(samples.Names, c.Source) || strings.Contains(c.Source, "#"):
		return term.Window(c.Source)
	case strings.ContainsAny(c.Source, `./\`):
		return userfile.Explain(c.Source, err)
	}
	return usageError{fmt.Errorf("%s is not a command, a file or a sample; \"patina --help\" lists the commands", c.Source)}
}
