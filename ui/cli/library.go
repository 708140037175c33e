package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"patina/materials/library"
)

func init() { register[libraryCommand]("library", "List the library's materials.") }

type libraryCommand struct {
	Search []string `arg:"" optional:"" help:"List only materials whose name, category or tags have these words."`
	JSON   bool     `help:"Print JSON."`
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

func (c *libraryCommand) Run(_ context.Context, term *Terminal) error {
	list, problems := library.ChosenFolder().List()
	entries := []libraryEntry{}
	for _, m := range list {
		if m.Matches(strings.Join(c.Search, " ")) {
			entry := libraryEntry{m.Name, m.Category, m.Tags, "estimate", m.Measured, m.Path}
			if m.Measured != "" {
				entry.Values = "measured"
			}
			entries = append(entries, entry)
		}
	}
	if err := c.print(entries, term); err != nil {
		return err
	}
	for _, problem := range problems {
		term.complain(problem)
	}
	if problems != nil {
		return errReported
	}
	return nil
}

func (c *libraryCommand) print(entries []libraryEntry, term *Terminal) error {
	if c.JSON {
		return term.printJSON(entries)
	}
	table := tabwriter.NewWriter(term.Out, 0, 0, 2, ' ', 0)
	for _, e := range entries {
		fmt.Fprintf(table, "%s\t%s\t%s\n", printable(e.Category), printable(e.Name), printable(cmp.Or(e.File, e.Measured, e.Values)))
	}
	return table.Flush()
}
