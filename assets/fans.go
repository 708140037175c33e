package assets

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// WeldKey holds the attributes in which two vertices must agree to be one point.
type WeldKey [8]float32

// Weld numbers each vertex by the first one that has the same key.
func (p *Part) Weld(key func(*Vertex) WeldKey) []uint32 {
	points := make([]uint32, len(p.Vertices))
	width := bits.Len(uint(len(p.Vertices))) + 1
	// Open addressing is several times faster here than a map with a 32-byte key.
	// A slot holds the hash's low half over the vertex's number plus one.
	slots := make([]uint64, 1<<width)
	for i := range p.Vertices {
		own := key(&p.Vertices[i])
		var hash uint64
		for _, v := range own {
			hash = (bits.RotateLeft64(hash, 23) ^ uint64(math.Float32bits(v+0))) * 0x9e3779b97f4a7c15 // v+0 makes −0 into 0
		}
		for at := int(hash >> (64 - width)); ; at = (at + 1) & (len(slots) - 1) {
			if slots[at] == 0 {
				slots[at], points[i] = hash<<32|uint64(i+1), uint32(i)
				break
			}
			if other := uint32(slots[at]) - 1; slots[at]>>32 == hash&math.MaxUint32 && key(&p.Vertices[other]) == own {
				points[i] = other
				break
			}
		}
	}
	return points
}

// InChunks shares the numbers under count among all cores.
func InChunks(count int, work func(first, end int)) {
	const size = 1 << 13
	textures.Parallel((count+size-1)/size, func(i int) { work(i*size, min((i+1)*size, count)) })
}

// around returns the corners after and before one in its triangle.
func around(corner int) (next, previous int) {
	first := corner - corner%3
	return first + (corner+1)%3, first + (corner+2)%3
}

// cornersByPoint lists the corners at point i in corners[starts[i]:starts[i+1]].
// Each is in the low half of its entry, under the point that its edge leads to.
func (p *Part) cornersByPoint(points []uint32) (corners []uint64, starts []uint32) {
	starts = make([]uint32, len(points)+2)
	for _, vertex := range p.Indices {
		starts[points[vertex]+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	corners = make([]uint64, len(p.Indices))
	for corner, vertex := range p.Indices {
		next, _ := around(corner)
		cursor := &starts[points[vertex]+1]
		corners[*cursor] = uint64(points[p.Indices[next]])<<32 | uint64(corner)
		*cursor++
	}
	return corners, starts
}

// sumFans gives each corner the sum of share over its fan: the corners at the
// same point whose triangles it reaches across edges that are joined.
func (p *Part) sumFans(points []uint32, joined func(a, b int) bool, share func(corner int) mgl32.Vec3) []mgl32.Vec3 {
	corners, starts := p.cornersByPoint(points)
	sums := make([]mgl32.Vec3, len(p.Indices))
	InChunks(len(points), func(first, end int) {
		var fans DisjointSets
		for point := first; point < end; point++ {
			here := corners[starts[point]:starts[point+1]]
			slices.Sort(here)
			fans.Reset(len(here))
			for i, entry := range here {
				corner := int(uint32(entry))
				_, previous := around(corner)
				from := uint64(points[p.Indices[previous]])
				j, _ := slices.BinarySearch(here, from<<32)
				if j < len(here) && here[j]>>32 == from && joined(corner/3, int(uint32(here[j]))/3) {
					fans[fans.Root(i)] = fans.Root(j)
				}
			}
			for i, entry := range here {
				sum := &sums[uint32(here[fans.Root(i)])]
				*sum = sum.Add(share(int(uint32(entry))))
			}
			for i, entry := range here {
				sums[uint32(entry)] = sums[uint32(here[fans.Root(i)])]
			}
		}
	})
	return sums
}

// DisjointSets holds each number's parent. Setting one root to another joins their sets.
type DisjointSets []int

// Reset puts each number under count in a set of its own.
func (s *DisjointSets) Reset(count int) {
	*s = (*s)[:0]
	for i := range count {
		*s = append(*s, i)
	}
}

// Root names the set that i is in.
func (s DisjointSets) Root(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// cornerAngle is the angle of a corner, seen along a unit normal.
func (p *Part) cornerAngle(corner int, normal mgl32.Vec3) float32 {
	next, previous := around(corner)
	at := p.Vertices[p.Indices[corner]].Position
	a := flatten(p.Vertices[p.Indices[next]].Position.Sub(at), normal)
	b := flatten(p.Vertices[p.Indices[previous]].Position.Sub(at), normal)
	return acos(a.Dot(b))
}

// acos is within 7e-5 (Abramowitz and Stegun 4.4.45), which is plenty for a weight.
func acos(cos float32) float32 {
	x := min(max(cos, -cos), 1)
	angle := float32(math.Sqrt(float64(1-x))) * (1.5707288 + x*(-0.2121144+x*(0.0742610-0.0187293*x)))
	if cos < 0 {
		return math.Pi - angle
	}
	return angle
}

// flatten is the unit vector along v's part that is square to a unit normal.
func flatten(v, normal mgl32.Vec3) mgl32.Vec3 {
	along := v[0]*normal[0] + v[1]*normal[1] + v[2]*normal[2]
	return unit(v[0]-along*normal[0], v[1]-along*normal[1], v[2]-along*normal[2])
}

// Unit is v at length 1, or zero where v has no direction.
func Unit(v mgl32.Vec3) mgl32.Vec3 { return unit(v[0], v[1], v[2]) }

func unit(x, y, z float32) mgl32.Vec3 {
	squared := float64(x)*float64(x) + float64(y)*float64(y) + float64(z)*float64(z)
	if !(squared > 1e-70 && squared < 1e70) {
		return mgl32.Vec3{}
	}
	// Normalising twice must change nothing, or a model would drift each time it is saved and read.
	if math.Abs(squared-1) < 1e-6 {
		return mgl32.Vec3{x, y, z}
	}
	scale := float32(1 / math.Sqrt(squared))
	return mgl32.Vec3{x * scale, y * scale, z * scale}
}

// Assign stores a value for each corner in its vertex, copying the vertices
// whose corners disagree. A corner whose value is zero takes whatever its vertex gets.
func Assign[T comparable](p *Part, field func(*Vertex) *T, value func(corner int) T) {
	var unset T
	for i := range p.Vertices {
		*field(&p.Vertices[i]) = unset
	}
	// Each vertex leads to its next copy. No copy has the number 0.
	copies := make([]uint32, len(p.Vertices))
	for corner, vertex := range p.Indices {
		wanted := value(corner)
		if wanted == unset {
			continue
		}
		if held := field(&p.Vertices[vertex]); *held == unset {
			*held = wanted
		}
		for *field(&p.Vertices[vertex]) != wanted {
			if copies[vertex] == 0 {
				copies[vertex] = uint32(len(copies))
				copies, p.Vertices = append(copies, 0), append(p.Vertices, p.Vertices[vertex])
				*field(&p.Vertices[copies[vertex]]) = wanted
			}
			vertex = copies[vertex]
		}
		p.Indices[corner] = vertex
	}
}
