package textures

import "math"

// Saturate clamps v to 0..1, and turns NaN into 0.
func Saturate(v float32) float32 {
	if v > 1 {
		return 1
	}
	if v > 0 {
		return v
	}
	return 0
}

// Mix is a at t = 0 and b at t = 1.
func Mix(a, b, t float32) float32 { return a + (b-a)*t }

// Sqrt is math.Sqrt for a float32.
func Sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// Abs clears the sign bit, where mgl32's would branch.
func Abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// Smoothstep rises from 0 at start to 1 at end, with no corner at either. Start may be the greater.
func Smoothstep(start, end, v float32) float32 { return Ease((v - start) / (end - start)) }

// LinearStep rises in a straight line from 0 at low to 1 at high.
func LinearStep(v, low, high float32) float32 { return Saturate((v - low) / (high - low)) }

// Ease is Smoothstep from 0 to 1.
func Ease(t float32) float32 {
	t = Saturate(t)
	return t * t * (3 - 2*t)
}

// OneIf is 1 for true and 0 for false, as a shader takes a switch.
func OneIf(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

// Within brings an index into a range, by wrapping or by clamping.
func Within(i, count int, wrap bool) int {
	switch {
	case uint(i) < uint(count):
		return i
	case wrap:
		return (i%count + count) % count
	}
	return min(max(i, 0), count-1)
}
