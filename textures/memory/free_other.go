//go:build !linux && !windows

package memory

import "math"

// systemFree knows no limit. macOS swaps until the disk is full, and then asks the user.
func systemFree(_, _ int) int { return math.MaxInt }
