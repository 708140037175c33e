package unwrap

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// mesh is a part that knows which triangles are neighbours.
type mesh struct {
	*assets.Part
	number  int
	normals []mgl32.Vec3
	areas   []float32
	twins   []int32
	// leaders holds the first triangle of each one's polygon, where that is known.
	leaders []int32
	// marks let one set of triangles at a time test membership.
	marks []int32
	mark  int32
}

func newMesh(model *assets.Model, number int) *mesh {
	part := &model.Parts[number]
	count := len(part.Indices) / 3
	m := &mesh{Part: part, number: number, normals: make([]mgl32.Vec3, count), areas: make([]float32, count), marks: make([]int32, count)}
	assets.InChunks(count, func(first, end int) {
		for t := first; t < end; t++ {
			face := part.Face(t)
			m.normals[t] = assets.Unit(face)
			m.areas[t] = face.Dot(m.normals[t])
		}
	})
	m.twins = part.Twins()
	m.findPolygons()
	return m
}

func next(corner int) int { return corner - corner%3 + (corner+1)%3 }

// markAll gives some triangles a mark that no others have, and returns it.
func (m *mesh) markAll(triangles []int32) int32 {
	m.mark++
	for _, t := range triangles {
		m.marks[t] = m.mark
	}
	return m.mark
}

// flood extends a list of triangles by every neighbour that take accepts. Take
// must accept none twice.
func (m *mesh) flood(triangles []int32, take func(t int32) bool) []int32 {
	for i := 0; i < len(triangles); i++ {
		for _, twin := range m.twins[3*triangles[i]:][:3] {
			if twin >= 0 && take(twin/3) {
				triangles = append(triangles, twin/3)
			}
		}
	}
	return triangles
}

// pieces parts some triangles into the groups that edges join, where same(seed, t) holds too.
func (m *mesh) pieces(triangles []int32, same func(seed, t int32) bool) (groups [][]int32) {
	free := m.markAll(triangles)
	for _, seed := range triangles {
		take := func(t int32) bool {
			if m.marks[t] != free || !same(seed, t) {
				return false
			}
			m.marks[t] = 0
			return true
		}
		if take(seed) {
			groups = append(groups, m.flood([]int32{seed}, take))
		}
	}
	return groups
}

func (m *mesh) areaOf(triangles []int32) float32 {
	sum := 0.0
	for _, t := range triangles {
		sum += float64(m.areas[t])
	}
	return float32(sum)
}

// halves parts some triangles at the mean of a measure, or by their order if all measure the same.
func halves(triangles []int32, measure func(t int32) float32) (parted [2][]int32) {
	values := make([]float32, len(triangles))
	mean := 0.0
	for i, t := range triangles {
		values[i] = measure(t)
		mean += float64(values[i]) / float64(len(values))
	}
	for i, t := range triangles {
		if float64(values[i]) < mean {
			parted[0] = append(parted[0], t)
		} else {
			parted[1] = append(parted[1], t)
		}
	}
	if len(parted[0]) == 0 || len(parted[1]) == 0 {
		return [2][]int32{triangles[:len(triangles)/2], triangles[len(triangles)/2:]}
	}
	return parted
}
