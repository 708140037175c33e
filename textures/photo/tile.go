package photo

import (
	"math"
	"slices"

	"patina/textures"
)

// joinSides returns a narrower picture whose right edge runs on into its left.
//
// It lays the picture over itself at the shift where the two agree best, which for bricks or a weave is a
// whole number of repeats. Then it cuts through the overlap where they differ least (Efros and
// Freeman, "Image Quilting for Texture Synthesis and Transfer", 2001). Nothing is doubled or blurred, as in a cross-fade.
func joinSides(img *textures.Floats) *textures.Floats {
	overlap := max(img.Width/8, 2)
	period := bestPeriod(img, overlap)
	// gaps are the differences, in each colour, between the picture's start and what lies over it.
	var gaps [3]*field
	costs := newField(overlap, img.Height)
	for c := range gaps {
		gaps[c] = newField(overlap, img.Height)
		for y := range img.Height {
			for x := range overlap {
				gap := img.At(x, y)[c] - img.At(x+period, y)[c]
				gaps[c].row(y)[x] = gap
				costs.row(y)[x] += gap * gap
			}
		}
		gaps[c] = gaps[c].blurred(overlap/6, [2]bool{false, true})
	}
	feather := 1 + img.Width/400
	cut := cheapestLoop(costs.blurred(feather, [2]bool{false, true}))

	joined := textures.New[float32](period, img.Height)
	textures.Parallel(img.Height, func(y int) {
		copy(joined.Row(y), img.Row(y))
		for x := range overlap {
			sharp := textures.Saturate(0.5 + float32(x-cut[y])/float32(2*feather))
			// Broad differences of colour are spread over the whole overlap, so that they do not show the cut.
			gradual := (float32(x) + 0.5) / float32(overlap)
			for c, gap := range gaps {
				joined.At(x, y)[c] = textures.Mix(img.At(x+period, y)[c], img.At(x, y)[c], sharp) + (gradual-sharp)*gap.row(y)[x]
			}
		}
	})
	return joined
}

// bestPeriod prefers a longer one a little, since that keeps more of the picture.
func bestPeriod(img *textures.Floats, overlap int) int {
	const lengthBias, samples = 0.15, 200
	shortest, longest := img.Width*3/5, img.Width-overlap
	rowStep, columnStep := 1+img.Height/samples, 1+overlap/samples
	costs := make([]float32, longest-shortest+1)
	for y := 0; y < img.Height; y += rowStep {
		row := make([]float32, img.Width)
		for x := range row {
			row[x] = brightness(img.At(x, y)[:])
		}
		for i := range costs {
			var sum float32
			for x := 0; x < overlap; x += columnStep {
				gap := row[x] - row[x+shortest+i]
				sum += gap * gap
			}
			costs[i] += (sum + 1e-6) * (1 - lengthBias*float32(i)/float32(len(costs)))
		}
	}
	return shortest + slices.Index(costs, slices.Min(costs))
}

// cheapestLoop finds a cheap path down through the costs that ends where it began, so that it suits
// a picture whose top and bottom join too. It keeps off the sides, where there would be no room to blend.
func cheapestLoop(costs *field) []int {
	margin := costs.width / 6
	free := cheapestPath(costs, margin, costs.width-margin, -1)
	return cheapestPath(costs, margin, costs.width-margin, free[0])
}

// cheapestPath keeps from column left to before right, and begins and ends in column ends unless that is negative.
func cheapestPath(costs *field, left, right, ends int) (columns []int) {
	totals := newField(costs.width, costs.height)
	cheapestNear := func(x, y int) int {
		from, to := max(x-1, left), min(x+2, right)
		near := totals.row(y)[from:to]
		return from + slices.Index(near, slices.Min(near))
	}
	for y := range costs.height {
		for x := left; x < right; x++ {
			total := costs.row(y)[x]
			if y > 0 {
				total += totals.row(y - 1)[cheapestNear(x, y-1)]
			} else if ends >= 0 && x != ends {
				total = math.MaxFloat32
			}
			totals.row(y)[x] = total
		}
	}
	last := costs.height - 1
	columns = make([]int, costs.height)
	columns[last] = ends
	if ends < 0 {
		bottom := totals.row(last)[left:right]
		columns[last] = left + slices.Index(bottom, slices.Min(bottom))
	}
	for y := last - 1; y >= 0; y-- {
		columns[y] = cheapestNear(columns[y+1], y)
	}
	return columns
}

func transposed(img *textures.Floats) *textures.Floats {
	out := textures.New[float32](img.Height, img.Width)
	textures.Bands(out.Height, func(top, bottom int) {
		for x := range out.Width {
			for y := top; y < bottom; y++ {
				*out.At(x, y) = *img.At(y, x)
			}
		}
	})
	return out
}
