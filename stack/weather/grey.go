package weather

import "patina/textures"

// greyScale is the stored value that stands for 1. Whole numbers make the filters several times quicker.
const greyScale = 1 << 14

// greyPicture is one number for each texel of a material.
type greyPicture struct {
	textures.Grid
	wrap [2]bool
	pix  []int32
}

func newGreyPicture(grid textures.Grid, wrap [2]bool) *greyPicture {
	return &greyPicture{grid, wrap, make([]int32, grid.Width*grid.Height)}
}

// fill sets each row, on all cores.
func (g *greyPicture) fill(set func(y int, row []int32)) {
	textures.Bands(g.Height, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			set(y, g.row(y))
		}
	})
}

func (g *greyPicture) value(i int) float32 { return float32(g.pix[i]) * (1.0 / greyScale) }

func (g *greyPicture) row(y int) []int32 {
	return g.pix[textures.Within(y, g.Height, g.wrap[1])*g.Width:][:g.Width]
}

// widen repeats or wraps the ends of a row that has some spare texels on each side.
func (g *greyPicture) widen(wide []int32, spare int) {
	row := wide[spare:][:g.Width]
	for k := 1; k <= spare; k++ {
		wide[spare-k] = row[textures.Within(-k, g.Width, g.wrap[0])]
		wide[spare+g.Width-1+k] = row[textures.Within(g.Width-1+k, g.Width, g.wrap[0])]
	}
}

// blurred is the mean over a square about each texel, by running sums.
func (g *greyPicture) blurred(radius int) *greyPicture {
	out := newGreyPicture(g.Grid, g.wrap)
	share := 1 / float32((2*radius+1)*(2*radius+1))
	textures.Bands(g.Height, func(top, bottom int) {
		wide := make([]int32, g.Width+2*radius+1)
		columns := wide[radius:][:g.Width]
		for y := top - radius - 1; y < top+radius; y++ {
			for x, v := range g.row(y) {
				columns[x] += v
			}
		}
		for y := top; y < bottom; y++ {
			leaving := g.row(y - radius - 1)
			for x, v := range g.row(y + radius) {
				columns[x] += v - leaving[x]
			}
			g.widen(wide, radius)
			var sum int32
			for _, v := range wide[:2*radius] {
				sum += v
			}
			into := out.row(y)
			for x := range into {
				sum += wide[x+2*radius]
				into[x] = int32(float32(sum) * share)
				sum -= wide[x]
			}
		}
	})
	return out
}

// closed fills in whatever is darker than its surroundings and narrower than seven steps.
func (g *greyPicture) closed(step int) *greyPicture { return g.negatedPeaks(step).negatedPeaks(step) }

// negatedPeaks is minus the largest in a square about each texel. Twice over, that is the smallest of the largest.
func (g *greyPicture) negatedPeaks(step int) *greyPicture {
	out := newGreyPicture(g.Grid, g.wrap)
	radius := 3 * step
	textures.Bands(g.Height, func(top, bottom int) {
		wide := make([]int32, g.Width+2*radius)
		columns := wide[radius:][:g.Width]
		for y := top; y < bottom; y++ {
			var rows [7][]int32
			for k := range rows {
				rows[k] = g.row(y + (k-3)*step)
			}
			largestOf(columns, &rows)
			g.widen(wide, radius)
			for k := range rows {
				rows[k] = wide[k*step:]
			}
			into := out.row(y)
			largestOf(into, &rows)
			for x := range into {
				into[x] = -into[x]
			}
		}
	})
	return out
}

func largestOf(into []int32, rows *[7][]int32) {
	n := len(into)
	a, b, c, d, e, f, g := rows[0][:n], rows[1][:n], rows[2][:n], rows[3][:n], rows[4][:n], rows[5][:n], rows[6][:n]
	for x := range into {
		into[x] = max(a[x], b[x], c[x], d[x], e[x], f[x], g[x])
	}
}
