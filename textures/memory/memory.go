// Package memory refuses work that cannot fit, before the system ends the program for trying.
// It lies under textures because every other folder may import that.
package memory

import (
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
)

// small is what is always taken to fit, which spares most work the asking.
const small = 128 << 20

// Check refuses some work that needs more bytes than are to be had. What names it, as in "a 16384×16384 image".
func Check(bytes int, what string) error {
	if bytes <= small || bytes <= available() {
		return nil
	}
	debug.FreeOSMemory()
	if free := available(); bytes > free {
		const gigabyte = 1e9
		return fmt.Errorf("%s needs about %.1f GB of memory, and only %.1f GB is free",
			what, float64(bytes)/gigabyte, float64(free)/gigabyte)
	}
	return nil
}

// available also heeds a GOMEMLIMIT that the user has set.
func available() int {
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	free := systemFree(int(heap.HeapIdle), int(heap.HeapIdle-heap.HeapReleased))
	if limit := debug.SetMemoryLimit(-1); limit != math.MaxInt64 {
		free = min(free, int(limit)-int(heap.HeapInuse))
	}
	return max(free, 0)
}
