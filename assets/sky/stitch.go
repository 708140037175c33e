package sky

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
	"patina/textures/cube"
)

// stitched reorders the sides and turns the top, if that makes the edges meet
// far better. Engines agree on the faces' names, but not on where each goes.
func stitched(named *cube.Map) *cube.Map {
	const farBetter = 0.5
	best := named
	least := farBetter * seamsOf(named)
	f := named.Faces
	turnedTop := f[top]
	for range 4 {
		for _, order := range [][3]int{
			{right, back, left}, {left, back, right}, {back, right, left}, {back, left, right}, {right, left, back}, {left, right, back},
		} {
			other := &cube.Map{Size: named.Size, Faces: [6]*textures.Floats{
				front: f[front], right: f[order[0]], back: f[order[1]], left: f[order[2]], top: turnedTop,
			}}
			if seams := seamsOf(other); seams < least {
				best = other
				least = seams
			}
		}
		turnedTop = turned(turnedTop)
	}
	return best
}

// seamsOf sums the contrast across the edges that lie above the horizon.
func seamsOf(sky *cube.Map) (sum float32) {
	for _, face := range []int{right, left, front, back} {
		for i := 0; i < sky.Size; i += 1 + sky.Size/128 {
			for _, step := range [][4]int{{i, 0, i, -1}, {0, i / 2, -1, i / 2}} {
				beyond, _ := sky.Texel(face, step[2], step[3])
				own := sky.Faces[face].At(step[0], step[1])
				other := sky.Sample(beyond)
				for c := range 3 {
					sum += mgl32.Abs(own[c]-other[c]) / (own[c] + other[c] + 0.01)
				}
			}
		}
	}
	return sum
}

// turned gives a square a quarter turn.
func turned(img *textures.Floats) *textures.Floats {
	out := textures.New[float32](img.Size())
	for y := range img.Height {
		for x := range img.Width {
			*out.At(img.Width-1-y, x) = *img.At(x, y)
		}
	}
	return out
}
