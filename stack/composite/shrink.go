package composite

import (
	"sync"

	"patina/textures"
)

var decodeSRGB = sync.OnceValue(func() curve { return newCurve(textures.ToLinear) })

// shrink averages boxes of texels into 16 bits, so that nothing is rounded to 8 before the end.
func shrink(from textures.Image, width, height int, srgb bool) textures.Image {
	fullWidth, fullHeight := from.Size()
	out := textures.New[uint16](width, height)
	textures.Bands(height, func(top, bottom int) {
		row, sums := make([]textures.Color, fullWidth), make([]textures.Color, width)
		for y := top; y < bottom; y++ {
			clear(sums)
			first, last := y*fullHeight/height, (y+1)*fullHeight/height
			for v := first; v < last; v++ {
				from.ReadRow(row, 0, v)
				addBoxes(sums, row, 1/float32(last-first), srgb)
			}
			for x := 0; srgb && x < width; x++ {
				for i, light := range sums[x][:3] {
					sums[x][i] = textures.ToSRGB(light)
				}
			}
			out.WriteRow(sums, 0, y)
		}
	})
	return out
}

func addBoxes(sums, row []textures.Color, weight float32, srgb bool) {
	for x := range sums {
		box := row[x*len(row)/len(sums) : (x+1)*len(row)/len(sums)]
		share := weight / float32(len(box))
		for t := range box {
			if srgb {
				decodeSRGB().apply(box[t][:3])
			}
			for i, v := range &box[t] {
				sums[x][i] += v * share
			}
		}
	}
}
