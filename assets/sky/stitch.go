package sky

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
	"patina/textures/cube"
)

const farBetter = 0.5

var sides = []int{right, left, front, back}

// stitched reorders the sides and turns the top, if that makes the edges meet
// far better. Engines agree on the faces' names, but not on where each goes.
func stitched(named *cube.Map) *cube.Map {
	best := named
	least := farBetter * seamsOf(named)
	f := named.Faces
	turnedTop := f[top]
	for range 4 {
		for _, order := range [][3]int{
			{right, back, left}, {left, back, right}, {back, right, left}, {back, left, right}, {right, left, back}, {left, right, back},
		} {
			other := &cube.Map{Size: named.Size, Faces: [6]*textures.Floats{
				front: f[front], right: f[order[0]], back: f[order[1]], left: f[order[2]], top: turnedTop, bottom: f[bottom],
			}}
			if seams := seamsOf(other); seams < least {
				best = other
				least = seams
			}
		}
		turnedTop = turned(turnedTop)
	}
	return withBottomTurned(best)
}

// withBottomTurned turns the bottom face, if there is one and that makes its edges meet far better.
func withBottomTurned(sky *cube.Map) *cube.Map {
	if sky.Faces[bottom] == nil {
		return sky
	}
	best := sky
	least := farBetter * bottomSeams(sky)
	for range 3 {
		sky = new(*sky)
		sky.Faces[bottom] = turned(sky.Faces[bottom])
		if seams := bottomSeams(sky); seams < least {
			best = sky
			least = seams
		}
	}
	return best
}

func bottomSeams(sky *cube.Map) (sum float32) {
	for _, face := range sides {
		for i := 0; i < sky.Size; i += 1 + sky.Size/128 {
			sum += contrastAcross(sky, face, i, sky.Size-1, i, sky.Size)
		}
	}
	return sum
}

// seamsOf sums the contrast across the edges that lie above the horizon.
func seamsOf(sky *cube.Map) (sum float32) {
	for _, face := range sides {
		for i := 0; i < sky.Size; i += 1 + sky.Size/128 {
			sum += contrastAcross(sky, face, i, 0, i, -1) + contrastAcross(sky, face, 0, i/2, -1, i/2)
		}
	}
	return sum
}

// contrastAcross compares a texel with one beyond its face's edge.
func contrastAcross(sky *cube.Map, face, x, y, beyondX, beyondY int) (sum float32) {
	beyond, _ := sky.Texel(face, beyondX, beyondY)
	own := sky.Faces[face].At(x, y)
	other := sky.Sample(beyond)
	for c := range 3 {
		sum += mgl32.Abs(own[c]-other[c]) / (own[c] + other[c] + 0.01)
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
