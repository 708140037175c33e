package fbx

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"patina/assets/fbx/record"
)

// morphed returns the mesh with its blend shapes at the weights that the file was saved with.
func (g *geometry) morphed(shape *object) (*geometry, error) {
	weights := map[*record.Record]float64{}
	var targets []*record.Record
	// FBX 6 keeps them in the mesh, with each weight in a property of its name.
	for target := range shape.Each("Shape") {
		targets = append(targets, target)
		weights[target] = shape.number(target.At(0).String(), 0) / 100
	}
	for _, deformer := range shape.deformers("BlendShape") {
		for _, channel := range deformer.deformers("BlendShapeChannel") {
			steps := channel.attached("Geometry")
			shares, err := sharesOf(channel, len(steps))
			if err != nil {
				return nil, err
			}
			for i, step := range steps {
				targets = append(targets, step.Record)
				weights[step.Record] += shares[i]
			}
		}
	}
	targets = slices.DeleteFunc(targets, func(target *record.Record) bool { return weights[target] == 0 })
	if len(targets) == 0 {
		return g, nil
	}
	moved := new(*g)
	moved.points = slices.Clone(g.points)
	for _, target := range targets {
		if err := addMorph(moved.points, target, weights[target]); err != nil {
			return nil, err
		}
		weights[target] = 0 // two channels may share one
	}
	if g.normals.exists() {
		// The file's normals are for the shape at rest, but they still tell which edges are hard.
		moved.smoothNormals(func(_ edge, a, b place) bool { return slices.Equal(g.normals.at(&a), g.normals.at(&b)) })
	}
	return moved, nil
}

// sharesOf splits a channel's weight between the two nearest of its in-between shapes.
func sharesOf(channel *object, steps int) ([]float64, error) {
	percent := channel.own("DeformPercent").number(channel.Child("DeformPercent").At(0).Float())
	reached, err := record.Array[float64](channel.Child("FullWeights"))
	shares := make([]float64, steps)
	if steps == 0 {
		return nil, err
	}
	// With one shape, Blender puts weights of its own in FullWeights.
	if len(reached) != steps {
		shares[steps-1] = percent / 100
		return shares, err
	}
	upper := slices.IndexFunc(reached, func(at float64) bool { return at > percent })
	if upper < 0 {
		upper = steps - 1
	}
	start := 0.0
	if upper > 0 {
		start = reached[upper-1]
	}
	if reached[upper] != start {
		shares[upper] = (percent - start) / (reached[upper] - start)
	}
	if upper > 0 {
		shares[upper-1] = 1 - shares[upper]
	}
	return shares, err
}

func addMorph(points []mgl64.Vec3, target *record.Record, weight float64) error {
	moved, movedErr := record.Array[int32](target.Child("Indexes"))
	numbers, numbersErr := record.Array[float64](target.Child("Vertices"))
	moves := vectors(numbers)
	for i, point := range moved[:min(len(moved), len(moves))] {
		if point >= 0 && int(point) < len(points) {
			points[point] = points[point].Add(moves[i].Mul(weight))
		}
	}
	return cmp.Or(movedErr, numbersErr)
}
