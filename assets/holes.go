package assets

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// JoinHoles makes one outline of a face's rim and its holes, by cutting from each hole to the
// nearest corner in sight (Eberly 2002). It numbers the corners through the rim and then each hole.
func JoinHoles(rim []mgl32.Vec3, holes [][]mgl32.Vec3) (outline []int) {
	x, y := flatAxes(rim)
	count := 0
	flatten := func(loop []mgl32.Vec3) (ring []ringCorner) {
		for _, at := range loop {
			ring = append(ring, ringCorner{float64(at[x]), float64(at[y]), count})
			count++
		}
		return ring
	}
	ring := flatten(rim)
	var rings [][]ringCorner
	for _, hole := range holes {
		if flat := flatten(hole); len(flat) >= 3 {
			rings = append(rings, clockwiseFromRightmost(flat))
		}
	}
	// From the right, no hole that is still to come lies in the way.
	slices.SortStableFunc(rings, func(a, b []ringCorner) int { return cmp.Compare(b[0].x, a[0].x) })
	for _, hole := range rings {
		at := nearestInSight(ring, hole[0])
		ring = slices.Concat(ring[:at+1], hole, hole[:1], ring[at:])
	}
	for _, corner := range ring {
		outline = append(outline, corner.number)
	}
	return outline
}

func clockwiseFromRightmost(ring []ringCorner) []ringCorner {
	area := 0.0
	for i := 2; i < len(ring); i++ {
		area += turn(ring[0], ring[i-1], ring[i])
	}
	if area > 0 {
		slices.Reverse(ring)
	}
	first := slices.Index(ring, slices.MaxFunc(ring, func(a, b ringCorner) int { return cmp.Compare(a.x, b.x) }))
	return slices.Concat(ring[first:], ring[:first])
}

// nearestInSight finds a corner to the right of a point that can be reached from it within the face. It is 0 if there is none.
func nearestInSight(ring []ringCorner, from ringCorner) int {
	distance := func(at int) float64 {
		across, up := ring[at].x-from.x, ring[at].y-from.y
		return across*across + up*up
	}
	var candidates []int
	for at := range ring {
		if ring[at].x >= from.x && opensTowards(ring, at, from) {
			candidates = append(candidates, at)
		}
	}
	slices.SortStableFunc(candidates, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	const mostTries = 64
	for _, at := range candidates[:min(len(candidates), mostTries)] {
		if !crossesRing(ring, from, ring[at]) {
			return at
		}
	}
	return 0
}

// opensTowards reports whether the face's angle at a corner holds the direction to a point.
func opensTowards(ring []ringCorner, at int, p ringCorner) bool {
	a, b, c := earAt(ring, at)
	if turn(a, b, c) > 0 {
		return turn(a, b, p) > 0 && turn(b, c, p) > 0
	}
	return turn(a, b, p) > 0 || turn(b, c, p) > 0
}

func crossesRing(ring []ringCorner, from, to ringCorner) bool {
	for at := range ring {
		a, b, _ := earAt(ring, at)
		if turn(from, to, a)*turn(from, to, b) < 0 && turn(a, b, from)*turn(a, b, to) < 0 {
			return true
		}
	}
	return false
}
