package cli

import (
	"context"
	"fmt"
	"image"

	"patina/viewport/selftest"
)

func init() {
	register[selftestCommand]("selftest", "Check and time the viewport on this machine's graphics driver. Exits with 1 if a check fails.")
}

type selftestCommand struct {
	JSON bool `help:"Print JSON."`
}

func (c *selftestCommand) Run(ctx context.Context, term *Terminal) error {
	progress, done := term.progress("Testing the driver")
	report, err := selftest.Run(ctx, image.Pt(1920, 1080), progress)
	done()
	if err != nil {
		return err
	}
	if c.JSON {
		err = term.printJSON(struct {
			Version string `json:"patina"`
			*selftest.Report
		}{Version, report})
	} else {
		_, err = fmt.Fprintf(term.Out, "Patina:   %s\n%s", Version, report)
	}
	if err == nil && !report.Passed {
		return errReported
	}
	return err
}
