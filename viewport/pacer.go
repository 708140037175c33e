package viewport

import (
	"image"
	"math"
	"time"
)

// frameBudget gives 30 frames a second with a little to spare. Where the window
// draws itself on the same cores, that shows in the time that a frame takes.
const frameBudget = 30 * time.Millisecond

// pacer chooses the resolution of a moving picture from what recent frames cost.
type pacer struct {
	// pixels is how many fit the budget, or 0 before anything is known.
	pixels float64
	// late is set after one slow frame, which may only have been an upload.
	late bool
}

// scale returns the share of the full width to draw. It moves in steps, since each new size costs new targets.
func (p *pacer) scale(size image.Point) float32 {
	const steps, fewest = 32, 8
	if p.pixels == 0 {
		return 1
	}
	share := math.Sqrt(p.pixels / float64(size.X*size.Y))
	return float32(min(max(math.Floor(share*steps), fewest), steps) / steps)
}

func (p *pacer) record(size image.Point, scale float32, took time.Duration) {
	drawn := float64(size.X*size.Y) * float64(scale*scale)
	fits := drawn * float64(frameBudget) / float64(max(took, 1))
	wasLate := p.late
	p.late = took > frameBudget
	switch {
	case took < frameBudget*4/5:
		// Much of a small frame's cost is its triangles, so more pixels may fit than their share says.
		p.pixels = min(max(1.1*p.pixels, fits), 2*float64(size.X*size.Y))
	case p.late && wasLate:
		p.pixels = max(fits, drawn/8)
	}
}
