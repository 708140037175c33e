package assets

import "patina/textures"

// InChunks shares the numbers under count among all cores.
func InChunks(count int, work func(first, end int)) {
	const size = 1 << 13
	textures.Parallel((count+size-1)/size, func(i int) { work(i*size, min((i+1)*size, count)) })
}
