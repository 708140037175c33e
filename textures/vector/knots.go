package vector

// Knots are straight lines, one through each whole number: a level there, and a slope.
type Knots struct{ Levels, Slopes []float32 }

// SpareKnots is how many must follow the last one that AddFaded's places lie beyond.
const SpareKnots = 16

// AddFaded adds to sample i the blend, by Fade, of the two lines either side of start + i·step. Neither may be negative.
func AddFaded(dst []float32, p Knots, start, step float32) {
	place := func(i int) float32 { return start + float32(float32(i)*step) }
	last := int(place(len(dst)-1)) + SpareKnots
	for i := addFadedLanes(dst, p.Levels[:last+1], p.Slopes[:last+1], start, step); i < len(dst); i++ {
		knot := int(place(i))
		across, level, slope, nextSlope := place(i)-float32(knot), p.Levels[knot], p.Slopes[knot], p.Slopes[knot+1]
		gap := p.Levels[knot+1] - nextSlope - level + float32((nextSlope-slope)*across)
		dst[i] += level + float32(slope*across) + float32(gap*Fade(across))
	}
}

// Fade is Perlin's quintic, which keeps normals made from a noise free of creases.
func Fade(t float32) float32 { return (float32((float32(6*t)-15)*t) + 10) * t * t * t }
