package photo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// lightCells is how many cells the light is measured in, along each side.
const lightCells = 32

// colourShare is how much of a slow change of hue is taken to be the light's. The rest is the surface's own.
const colourShare = 0.3

// evenOut divides a picture by its slow changes, which are taken to be the light's, and keeps its mean.
func evenOut(img *textures.Floats, amount float32) {
	if amount == 0 {
		return
	}
	const widest, narrowest = 0.3, 0.025 // the smoothing's radius, in sides of the picture
	radius := widest * float32(math.Pow(narrowest/widest, float64(amount)))
	strength := min(4*amount, 1)

	cells, mean := cellLogs(img)
	gains := textures.New[float32](cells.Width+1, cells.Height+1) // at the cells' corners, so that they reach the edges
	textures.Parallel(gains.Height, func(y int) {
		for x := range gains.Width {
			light := localPlane(cells, float32(x)/float32(cells.Width), float32(y)/float32(cells.Height), radius)
			lacking := mean.Sub(light)
			grey := (lacking[0] + lacking[1] + lacking[2]) / 3
			for c, v := range lacking {
				gains.At(x, y)[c] = float32(math.Exp(float64(strength * textures.Mix(grey, v, colourShare))))
			}
		}
	})
	textures.Parallel(img.Height, func(y int) {
		v := ((float32(y)+0.5)/float32(img.Height)*float32(cells.Height) + 0.5) / float32(gains.Height)
		for x := range img.Width {
			u := ((float32(x)+0.5)/float32(img.Width)*float32(cells.Width) + 0.5) / float32(gains.Width)
			gain := gains.Bilinear(u, v, [2]bool{})
			texel := img.At(x, y)
			for c := range 3 {
				texel[c] = min(texel[c]*gain[c], 1)
			}
		}
	})
}

// cellLogs gives the logarithm of each cell's mean colour, and of the whole picture's.
func cellLogs(img *textures.Floats) (cells *textures.Floats, whole mgl32.Vec3) {
	const nearBlack = 0.02 // which keeps noise in a shadow from being raised without end
	cells = textures.New[float32](min(lightCells, img.Width), min(lightCells, img.Height))
	textures.Parallel(cells.Height, func(row int) {
		for y := row * img.Height / cells.Height; y < (row+1)*img.Height/cells.Height; y++ {
			for x := range img.Width {
				cell := cells.At(x*cells.Width/img.Width, row)
				for c, v := range img.At(x, y) {
					cell[c] += v // alpha counts the texels
				}
			}
		}
	})
	log := func(v float32) float32 { return float32(math.Log(float64(v + nearBlack))) }
	for cell := cells.Pix; len(cell) > 0; cell = cell[4:] {
		for c := range whole {
			whole[c] += cell[c] / cell[3] / float32(cells.Width*cells.Height)
			cell[c] = log(cell[c] / cell[3])
		}
	}
	return cells, mgl32.Vec3{log(whole[0]), log(whole[1]), log(whole[2])}
}

// localPlane fits a sloping plane to the cells round a place, and returns its height there. A
// plain blur would do in the middle, but at an edge it sees one side only and leaves half a gradient in.
func localPlane(cells *textures.Floats, u, v, radius float32) (heights mgl32.Vec3) {
	// These are weighted sums: of 1, du and dv, of their products, and of each colour times those three.
	var n, su, sv, suu, suv, svv float32
	var sums [3]mgl32.Vec3
	for y := range cells.Height {
		dv := ((float32(y)+0.5)/float32(cells.Height) - v) / radius
		for x := 0; x < cells.Width && textures.Abs(dv) < 3; x++ {
			du := ((float32(x)+0.5)/float32(cells.Width) - u) / radius
			bell := 1 - (du*du+dv*dv)/9
			if bell <= 0 {
				continue
			}
			w := bell * bell * bell * bell // much like a Gaussian
			wu, wv := w*du, w*dv
			n += w
			su, sv = su+wu, sv+wv
			suu, suv, svv = suu+wu*du, suv+wu*dv, svv+wv*dv
			for c, value := range cells.At(x, y)[:3] {
				sums[c][0] += w * value
				sums[c][1] += wu * value
				sums[c][2] += wv * value
			}
		}
	}
	if n == 0 { // the cells of a tiny picture are wider than the radius
		nearest := cells.Bilinear(u, v, [2]bool{})
		return mgl32.Vec3(nearest[:3])
	}
	stiffness := 0.01 * n // which levels the plane where too few cells say how it slopes
	solve := mgl32.Mat3{n, su, sv, su, suu + stiffness, suv, sv, suv, svv + stiffness}.Mul(1 / n).Inv().Row(0)
	for c, sum := range sums {
		heights[c] = solve.Dot(sum) / n
	}
	return heights
}
