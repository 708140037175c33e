package unwrap

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// A file's polygon cannot hold a seam, so an export would have to cut it into
// triangles. Seams keep out of polygons if their triangles all look alike.

// mostBent is the least cosine between a polygon's normal and its triangles' at which it is kept whole.
const mostBent = 0.9

// findPolygons gives each triangle its polygon's first, and its polygon's normal.
func (m *mesh) findPolygons() {
	corners := m.Origin.Corners
	if corners == nil {
		return
	}
	// A file numbers corners polygon by polygon, so one ends where all later corners are higher.
	lowestAfter := make([]uint32, len(m.areas))
	lowest := uint32(math.MaxUint32)
	for t := len(m.areas) - 1; t >= 0; t-- {
		lowestAfter[t] = lowest
		lowest = min(lowest, corners[3*t], corners[3*t+1], corners[3*t+2])
	}
	m.leaders = make([]int32, len(m.areas))
	first := 0
	var highest uint32
	for t := range m.areas {
		m.leaders[t] = int32(first)
		highest = max(highest, corners[3*t], corners[3*t+1], corners[3*t+2])
		if highest < lowestAfter[t] {
			m.shareNormal(first, t+1)
			first = t + 1
		}
	}
}

func (m *mesh) shareNormal(first, end int) {
	if end-first == 1 {
		return
	}
	var sum mgl32.Vec3
	for t := first; t < end; t++ {
		sum = sum.Add(m.normals[t].Mul(m.areas[t]))
	}
	normal := assets.Unit(sum)
	for t := first; t < end; t++ {
		if m.areas[t] > 0 && m.normals[t].Dot(normal) < mostBent {
			return
		}
	}
	for t := first; t < end; t++ {
		m.normals[t] = normal
	}
}

// leader is the first triangle of a triangle's polygon.
func (m *mesh) leader(t int32) int32 {
	if m.leaders == nil {
		return t
	}
	return m.leaders[t]
}
