package gpu

import (
	"os"
	"slices"
	"strings"
)

// Options change how a device works, to get round a driver's faults or to find ours.
type Options struct {
	// NoDualSource does without dual-source blending, which some drivers get wrong.
	NoDualSource bool
	// Poison fills each new texture with NaN, or with white if it holds bytes. Software
	// drivers hand out zeros, which hides a read of what was never drawn.
	Poison bool
}

// DefaultOptions reads PATINA_GL, a list with commas that may hold no-dual-source and poison.
func DefaultOptions() Options {
	words := strings.Split(os.Getenv("PATINA_GL"), ",")
	return Options{NoDualSource: slices.Contains(words, "no-dual-source"), Poison: slices.Contains(words, "poison")}
}
