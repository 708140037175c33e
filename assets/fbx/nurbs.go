package fbx

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"patina/assets"
	"patina/assets/fbx/record"
)

// The highest order and the most steps in a span that Maya offers.
const (
	highestOrder = 8
	mostSteps    = 64
)

// basis is one direction of a NURBS surface.
type basis struct {
	order, points int
	knots         []float64
	// samples are the places where the surface is cut.
	samples []sample
}

type sample struct {
	// share runs from 0 to 1 along the surface.
	share float64
	// weights are those of the control points from first on.
	first   int
	weights []float64
}

func readBasis(surface *record.Record, axis int) (*basis, error) {
	knots, err := record.Array[float64](surface.Child("KnotVector" + "UV"[axis:axis+1]))
	b := &basis{
		order:  int(surface.Child("NurbsSurfaceOrder").At(axis).Int()),
		points: int(surface.Child("Dimensions").At(axis).Int()),
		knots:  knots,
	}
	if err != nil || b.order < 2 || b.order > highestOrder || b.points < 1 || len(knots) < 2*b.order || !slices.IsSorted(knots) {
		return nil, fmt.Errorf("%w in a NURBS surface", assets.ErrCutShort)
	}
	steps := min(max(surface.Child("Step").At(axis).Int(), 1), mostSteps)
	last := -1
	for span := b.order - 1; span < len(knots)-b.order; span++ {
		if length := knots[span+1] - knots[span]; length > 0 {
			for step := range steps {
				b.addSample(span, knots[span]+length*float64(step)/float64(steps))
			}
			last = span
		}
	}
	if last >= 0 {
		b.addSample(last, knots[last+1])
	}
	return b, nil
}

// addSample works out the weights by the recurrence of Cox and de Boor.
func (b *basis) addSample(span int, at float64) {
	weights := make([]float64, b.order)
	weights[0] = 1
	for degree := 1; degree < b.order; degree++ {
		carried := 0.0
		for i := range degree {
			low := b.knots[span+1+i-degree]
			high := b.knots[span+1+i]
			rise := weights[i] * (at - low) / (high - low)
			weights[i] += carried - rise
			carried = rise
		}
		weights[degree] = carried
	}
	start := b.knots[b.order-1]
	end := b.knots[len(b.knots)-b.order]
	b.samples = append(b.samples, sample{(at - start) / (end - start), span + 1 - b.order, weights})
}

// readSurface cuts a NURBS surface into quads, as finely as the file asks.
func readSurface(surface *record.Record) (*geometry, error) {
	u, uErr := readBasis(surface, 0)
	v, vErr := readBasis(surface, 1)
	controls, controlsErr := record.Array[float64](surface.Child("Points"))
	if err := cmp.Or(uErr, vErr, controlsErr); err != nil {
		return nil, err
	}
	if len(controls)/4/u.points < v.points {
		return nil, fmt.Errorf("%w in a NURBS surface", assets.ErrCutShort)
	}
	if 2*len(u.samples)*len(v.samples) > assets.MaxTriangles {
		return nil, assets.ErrTooManyTriangles
	}

	g := &geometry{starts: []int32{0}}
	uvs := layer{mapping: byCorner, width: 2}
	// Samples meet at poles and where a surface closes.
	var pointOf []int32
	numbers := map[mgl64.Vec3]int32{}
	for _, down := range v.samples {
		for _, across := range u.samples {
			point := evaluate(controls, u.points, v.points, across, down)
			key := mgl64.Vec3{math.Round(point[0] * 1e7), math.Round(point[1] * 1e7), math.Round(point[2] * 1e7)}
			number, seen := numbers[key]
			if !seen {
				number = int32(len(g.points))
				numbers[key] = number
				g.points = append(g.points, point)
			}
			pointOf = append(pointOf, number)
			uvs.values = append(uvs.values, float32(across.share), float32(down.share))
		}
	}
	width := len(u.samples)
	for at := 0; at+width < len(pointOf); at++ {
		if at%width == width-1 {
			continue
		}
		quad := []int{at, at + 1, at + width + 1, at + width}
		for i, corner := range quad {
			if i == 0 || pointOf[corner] != pointOf[quad[i-1]] && (i < 3 || pointOf[corner] != pointOf[at]) {
				g.corners = append(g.corners, pointOf[corner])
				uvs.indices = append(uvs.indices, int32(corner))
			}
		}
		g.starts = append(g.starts, int32(len(g.corners)))
	}
	g.uvs = []layer{uvs}
	g.smoothNormals(func(edge, place, place) bool { return true })
	return g, nil
}

// evaluate goes round again in a closed surface, which lists its control points once.
func evaluate(controls []float64, columns, rows int, across, down sample) mgl64.Vec3 {
	var sum mgl64.Vec3
	total := 0.0
	for j, rowWeight := range down.weights {
		for i, columnWeight := range across.weights {
			control := controls[4*((down.first+j)%rows*columns+(across.first+i)%columns):]
			weight := rowWeight * columnWeight * control[3]
			sum = sum.Add(mgl64.Vec3(control).Mul(weight))
			total += weight
		}
	}
	return sum.Mul(1 / total)
}
