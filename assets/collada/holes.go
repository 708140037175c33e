package collada

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// holedPolygon is a face's outline, and those of its holes.
type holedPolygon struct {
	Rim   string   `xml:"p"`
	Holes []string `xml:"h"`
}

// outlineOf returns the corners of one face that goes round the rim and each hole.
func (p *primitive) outlineOf(polygon holedPolygon, positions stream) (outline [][]int32, _ error) {
	var corners [][]int32
	var loops [][]mgl32.Vec3
	for _, list := range append([]string{polygon.Rim}, polygon.Holes...) {
		own, err := p.cornersOf(list)
		if err != nil {
			return nil, err
		}
		loop := make([]mgl32.Vec3, len(own))
		for i, corner := range own {
			first := int(corner[positions.offset]) * positions.stride
			for axis := 0; axis < min(3, positions.stride) && first >= 0 && first+axis < len(positions.values); axis++ {
				loop[i][axis] = float32(positions.values[first+axis] - positions.origin[axis]) // addCorner refuses a wrong number
			}
		}
		corners = append(corners, own...)
		loops = append(loops, loop)
	}
	if len(loops[0]) < 3 {
		return nil, nil
	}
	if len(corners) > assets.MaxPolygonCorners {
		return nil, errors.New("a face with holes has too many corners")
	}
	for _, number := range assets.JoinHoles(loops[0], loops[1:]) {
		outline = append(outline, corners[number])
	}
	return outline, nil
}

// cornersOf reads a list of them. A corner is one index for each input.
func (p *primitive) cornersOf(list string) ([][]int32, error) {
	indices, err := integers(list)
	whole := len(indices) - len(indices)%p.width()
	return slices.Collect(slices.Chunk(indices[:whole], p.width())), err
}
