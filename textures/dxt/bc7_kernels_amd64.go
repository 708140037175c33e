//go:build !purego

package dxt

var bc7AVX2 = bc7Kernels{
	loadTexelsAVX2,
	[4]func(*bc7Job){fitLines1AVX2, fitLines2AVX2, fitLines3AVX2, fitLines4AVX2},
	shortlistHalvesAVX2, shortlistThirdsAVX2, shortlistHalvesWithAlphaAVX2,
}

func loadTexelsAVX2(j *bc7Job)
func fitLines1AVX2(j *bc7Job)
func fitLines2AVX2(j *bc7Job)
func fitLines3AVX2(j *bc7Job)
func fitLines4AVX2(j *bc7Job)
func shortlistHalvesAVX2(j *bc7Job)
func shortlistThirdsAVX2(j *bc7Job)
func shortlistHalvesWithAlphaAVX2(j *bc7Job)

var bc7AVX512 = bc7Kernels{
	loadTexelsAVX512,
	[4]func(*bc7Job){fitLines1AVX512, fitLines2AVX512, fitLines3AVX512, fitLines4AVX512},
	shortlistHalvesAVX512, shortlistThirdsAVX512, shortlistHalvesWithAlphaAVX512,
}

func loadTexelsAVX512(j *bc7Job)
func fitLines1AVX512(j *bc7Job)
func fitLines2AVX512(j *bc7Job)
func fitLines3AVX512(j *bc7Job)
func fitLines4AVX512(j *bc7Job)
func shortlistHalvesAVX512(j *bc7Job)
func shortlistThirdsAVX512(j *bc7Job)
func shortlistHalvesWithAlphaAVX512(j *bc7Job)
