package cli

import (
	"context"
	"fmt"

	"patina/stack/check"
	"patina/stack/composite"
)

func init() {
	register[checkCommand]("check", "List what is impossible or unlikely in a source's materials. Exits with 1 if anything is.")
}

type checkCommand struct {
	Source string `arg:"" help:"A project, a model, a folder of textures, or a sample's name."`
	JSON   bool   `help:"Print JSON."`
	sourceFlags
}

func (c *checkCommand) Run(ctx context.Context, term *Terminal) error {
	progress, done := term.progress("Checking")
	doc, notes, err := c.open(ctx, c.Source, progress)
	done()
	if err != nil {
		return err
	}
	result, err := composite.Of(ctx, doc.WithoutSolo())
	if err != nil {
		return err
	}
	findings := new(check.Checker).Findings(result)
	if c.JSON {
		err = term.printJSON(findings)
	} else {
		term.note(append(notes, describeFindings(findings)...)...)
	}
	if err == nil && len(findings) > 0 {
		return errReported
	}
	return err
}

func describeFindings(findings []check.Finding) (lines []string) {
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%s: %s, %s", f.Severity, f.Where, f.Extent()), "  "+f.Cause, "  Fix: "+f.Fix)
	}
	if lines == nil {
		return []string{"No findings."}
	}
	return lines
}
