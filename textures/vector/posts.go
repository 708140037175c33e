package vector

// Posts are straight lines, one through each whole number: a level there, and a slope.
type Posts struct{ Levels, Slopes []float32 }

// SparePosts is how many must follow the last one that AddFaded's places lie beyond.
const SparePosts = 16

// AddFaded adds to sample i the blend, by Fade, of the two lines either side of start + i·step. Neither may be negative.
func AddFaded(dst []float32, p Posts, start, step float32) {
	place := func(i int) float32 { return start + float32(float32(i)*step) }
	last := int(place(len(dst)-1)) + SparePosts
	for i := addFadedLanes(dst, p.Levels[:last+1], p.Slopes[:last+1], start, step); i < len(dst); i++ {
		post := int(place(i))
		across, level, slope, nextSlope := place(i)-float32(post), p.Levels[post], p.Slopes[post], p.Slopes[post+1]
		gap := p.Levels[post+1] - nextSlope - level + float32((nextSlope-slope)*across)
		dst[i] += level + float32(slope*across) + float32(gap*Fade(across))
	}
}

// Fade is Perlin's quintic, which keeps normals made from a noise free of creases.
func Fade(t float32) float32 { return (float32((float32(6*t)-15)*t) + 10) * t * t * t }
