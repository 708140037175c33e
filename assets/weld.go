package assets

import (
	"math"
	"math/bits"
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
		first := int(hash >> (64 - width))
		for at := first; ; at = (at + 1) & (len(slots) - 1) {
			if slots[at] == 0 {
				slots[at] = hash<<32 | uint64(i+1)
				points[i] = uint32(i)
				break
			}
			other := uint32(slots[at]) - 1
			sameHash := slots[at]>>32 == hash&math.MaxUint32
			if sameHash && key(&p.Vertices[other]) == own {
				points[i] = other
				break
			}
		}
	}
	return points
}

// StorePerCorner stores a value for each corner in its vertex, copying the vertices
// whose corners disagree. A corner whose value is zero takes whatever its vertex gets.
func StorePerCorner[T comparable](p *Part, field func(*Vertex) *T, value func(corner int) T) {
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
				copies = append(copies, 0)
				p.Vertices = append(p.Vertices, p.Vertices[vertex])
				*field(&p.Vertices[copies[vertex]]) = wanted
			}
			vertex = copies[vertex]
		}
		p.Indices[corner] = vertex
	}
}

func byPosition(v *Vertex) WeldKey { return WeldKey{v.Position[0], v.Position[1], v.Position[2]} }

// ByPositionAndNormal joins vertices across UV seams, but not across hard edges.
func ByPositionAndNormal(v *Vertex) WeldKey {
	return WeldKey{v.Position[0], v.Position[1], v.Position[2], v.Normal[0], v.Normal[1], v.Normal[2]}
}
