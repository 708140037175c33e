package editor

import "patina/materials"

// BrushOrder is how a panel hands the artist the brush, loaded for one job.
type BrushOrder struct {
	// Mask has it paint the selected mask, and not Channel.
	Mask    bool
	Channel materials.Channel
	Value   float32
	// Wanted is set by the panel. The painting tools clear it, and keep InHand set while the brush is still so loaded.
	Wanted, InHand bool
}
