package dxt

import "math"

// The encoders hold numbers in int32, but all except sums of products fit 16
// bits, which is what a vector lane has. Every float product that is then
// added is wrapped in float32(), which stops the compiler from fusing the two
// and so keeps the bytes the same on every processor.

func round(v float32) int32 { return int32(math.RoundToEven(float64(v))) }

func distance(a, b int32) int32 { return max(a-b, b-a) }

// exceeds is 1 if a > b and otherwise 0, with no branch to mispredict.
func exceeds(a, b int32) int32 { return int32(uint32(b-a) >> 31) }

func clamp(v, low, high int32) int32 { return min(max(v, low), high) }

// scale returns v·fraction/2¹⁵, rounded.
func scale(v, fraction int32) int32 { return (v*fraction + 1<<14) >> 15 }

func extent(values *[16]int32) (low, high int32) {
	low, high = values[0], values[0]
	for _, v := range values {
		low, high = min(low, v), max(high, v)
	}
	return low, high
}
