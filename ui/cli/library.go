package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"patina/materials/library"
	"patina/presets"
	"patina/textures/userfile"
	"patina/ui/studio"
	"patina/viewport"
)

func init() { register[libraryCommand]("library", "List the library's materials.") }

type libraryCommand struct {
	Search []string `arg:"" optional:"" help:"List only materials whose name, category or tags have these words."`
	JSON   bool     `help:"Print JSON."`

	Sheet     string `placeholder:"FILE.png" help:"Draw a contact sheet of the materials instead of listing them."`
	Condition string `default:"all" enum:"peak,declining,decayed,dead,all" help:"The contact sheet's condition: ${enum}."`
	Side      int    `default:"96" placeholder:"N" help:"The size of each of the contact sheet's pictures, in pixels."`
}

type libraryEntry struct {
	Name     string   `json:"name"`
	Category string   `json:"category"`
	Tags     []string `json:"tags,omitempty"`
	// Values is "measured" if any is, and else "estimate".
	Values   string `json:"values"`
	Measured string `json:"measured,omitempty"`
	File     string `json:"file,omitempty"`
}

func (c *libraryCommand) Run(ctx context.Context, term *Terminal) (err error) {
	list, problems := library.ChosenFolder().List()
	list = slices.DeleteFunc(list, func(m *library.Material) bool { return !m.Matches(strings.Join(c.Search, " ")) })
	if c.Sheet != "" {
		err = c.draw(ctx, list, term)
	} else {
		err = c.print(list, term)
	}
	for _, problem := range problems {
		term.complain(problem)
		err = cmp.Or(err, errReported)
	}
	return err
}

func (c *libraryCommand) print(list []*library.Material, term *Terminal) error {
	entries := make([]libraryEntry, len(list))
	for i, m := range list {
		entries[i] = libraryEntry{m.Name, m.Category, m.Tags, "estimate", m.Measured, m.Path}
		if m.Measured != "" {
			entries[i].Values = "measured"
		}
	}
	if c.JSON {
		return term.printJSON(entries)
	}
	table := tabwriter.NewWriter(term.Out, 0, 0, 2, ' ', 0)
	for _, e := range entries {
		fmt.Fprintf(table, "%s\t%s\t%s\n", printable(e.Category), printable(e.Name), printable(cmp.Or(e.File, e.Measured, e.Values)))
	}
	return table.Flush()
}

func (c *libraryCommand) draw(ctx context.Context, list []*library.Material, term *Terminal) error {
	switch {
	case !strings.EqualFold(filepath.Ext(c.Sheet), ".png"):
		return usageError{fmt.Errorf("--sheet %s: the name must end in .png", c.Sheet)}
	case c.Side < 16 || c.Side > 1024:
		return usageError{fmt.Errorf("--side runs from 16 to 1024, not %d", c.Side)}
	case len(list) == 0:
		return fmt.Errorf("no material matches %q", strings.Join(c.Search, " "))
	}
	states := []presets.State{presets.Peak, presets.Declining, presets.Decayed, presets.Dead}
	if state, ok := presets.StateByName(c.Condition); ok {
		states = []presets.State{state}
	}
	progress, done := term.progress("Drawing")
	defer done()
	sheet, err := studio.ContactSheet(ctx, list, c.Side, states, progress)
	if err != nil {
		return userfile.Explain(c.Sheet, err)
	}
	return viewport.SavePNG(c.Sheet, sheet)
}
