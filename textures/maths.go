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
func Smoothstep(start, end, v float32) float32 {
	t := Saturate((v - start) / (end - start))
	return t * t * (3 - 2*t)
}
