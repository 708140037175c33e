package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"

	"patina/materials"
	"patina/materials/textfile"
	"patina/textures/userfile"
	"patina/viewport"
)

func init() {
	register[probeCommand]("probe", "Shade a table of points, to check a port of the shader against.")
}

type probeCommand struct {
	Table string `arg:"" placeholder:"TABLE.json" help:"A JSON list of points, shaped like the golden table."`
	GPU   bool   `name:"gpu" help:"Run the viewport's shader instead of its twin on the processor."`
}

func (c *probeCommand) Run(_ context.Context, term *Terminal) error {
	data, err := os.ReadFile(c.Table)
	if err != nil {
		return userfile.Explain(c.Table, err)
	}
	var points []materials.Point
	if err := textfile.JSON(data, &points); err != nil {
		return fmt.Errorf("%s: not a list of points: %w", c.Table, err)
	}
	radiances := make([]materials.RGB, len(points))
	for i := range points {
		radiances[i] = points[i].Radiance()
		if math.IsNaN(float64(radiances[i].Luminance())) {
			return fmt.Errorf("%s: point %d lacks a normal, a view or a sun direction, or has a negative colour", c.Table, i+1)
		}
	}
	if c.GPU {
		renderer, err := viewport.Open()
		if err != nil {
			return err
		}
		defer renderer.Close()
		if radiances, err = renderer.Probe(points); err != nil {
			return err
		}
	}
	return json.NewEncoder(term.Out).Encode(radiances)
}
