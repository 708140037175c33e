package importers

import (
	"fmt"
	"math"

	"patina/textures"
)

// clearCurl is the least evidence that counts.
const clearCurl = 0.05

// guessGreen settles which way a normal map's green points.
func (a *Assignment) guessGreen() {
	a.Role = NormalUp
	a.Why = "assumed, as neither its name nor its slopes tell"
	img := a.read()
	if img == nil {
		return
	}
	if whole := textures.CompleteNormals(img); whole != nil {
		img = whole
	}
	if evidence := greenUp(img); math.Abs(evidence) > clearCurl {
		if evidence < 0 {
			a.Role = NormalDown
		}
		a.Why = fmt.Sprintf("judged by its slopes (%+.2f)", evidence)
	}
}

// greenUp is near 1 for an OpenGL normal map and near −1 for a DirectX one.
// The slopes of a surface have no curl: how the slope across changes upward
// equals how the slope upward changes across. Flipping green negates one side.
func greenUp(img textures.Image) float64 {
	width, height := img.Size()
	upper := make([]textures.Color, width)
	lower := make([]textures.Color, width)
	var product, acrossSquared, upSquared float64
	for y := 0; y+1 < height; y += 1 + height/512 {
		img.ReadRow(upper, 0, y)
		img.ReadRow(lower, 0, y+1)
		for x := range width - 1 {
			acrossUpward := float64(upper[x][0] + upper[x+1][0] - lower[x][0] - lower[x+1][0])
			upAcross := float64(upper[x+1][1] + lower[x+1][1] - upper[x][1] - lower[x][1])
			product += acrossUpward * upAcross
			acrossSquared += acrossUpward * acrossUpward
			upSquared += upAcross * upAcross
		}
	}
	return product / max(math.Sqrt(acrossSquared*upSquared), 1e-12)
}
