package rays

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
)

// The two tests here fill met with the active rays that meet each lane, and
// return a bit for each lane that any ray meets. The vector code does the same
// arithmetic in the same order, so a bake is the same with it or without.

func crossBoxesPortable(b *boxes, origin *mgl32.Vec3, rays []ray, active uint64, met *[width]uint64) (lanesMet uint32) {
	for lane := range width {
		low := vec{b[0][0][lane], b[0][1][lane], b[0][2][lane]}.minus(vecOf(origin))
		high := vec{b[1][0][lane], b[1][1][lane], b[1][2][lane]}.minus(vecOf(origin))
		met[lane] = 0
		for remaining := active; remaining != 0; remaining &= remaining - 1 {
			r := &rays[bits.TrailingZeros64(remaining)]
			from, to := low.times(vecOf(&r.inverse)), high.times(vecOf(&r.inverse))
			enter := max(0, min(from.x, to.x), min(from.y, to.y), min(from.z, to.z))
			if enter <= min(r.reach, max(from.x, to.x), max(from.y, to.y), max(from.z, to.z)) {
				met[lane] |= remaining & -remaining
				lanesMet |= 1 << lane
			}
		}
	}
	return lanesMet
}

// A ray meets a triangle when it lies inside the three planes through the
// origin and an edge. Neighbours work out their shared plane to the same bits,
// so no ray slips between them.
func crossTrianglesPortable(t *triangles, origin *mgl32.Vec3, rays []ray, active uint64, met *[width]uint64) (lanesMet uint32) {
	for lane := range width {
		a, b, c := t.seenFrom(lane, origin)
		normal := b.minus(a).cross(c.minus(b))
		depth := normal.dot(a)
		side := float32(1)
		if depth < 0 {
			side = -1
		}
		ab, bc, ca := edgePlane(a, b), edgePlane(b, c), edgePlane(c, a)
		met[lane] = 0
		for remaining := active; remaining != 0; remaining &= remaining - 1 {
			r := &rays[bits.TrailingZeros64(remaining)]
			d := vecOf(&r.direction).times(vec{side, side, side})
			if ab.dot(d) >= 0 && bc.dot(d) >= 0 && ca.dot(d) >= 0 && side*depth < r.reach*normal.dot(d) {
				met[lane] |= remaining & -remaining
				lanesMet |= 1 << lane
			}
		}
	}
	return lanesMet
}

func (t *triangles) seenFrom(lane int, origin *mgl32.Vec3) (a, b, c vec) {
	o := vecOf(origin)
	return vec{t[0][0][lane], t[0][1][lane], t[0][2][lane]}.minus(o),
		vec{t[1][0][lane], t[1][1][lane], t[1][2][lane]}.minus(o),
		vec{t[2][0][lane], t[2][1][lane], t[2][2][lane]}.minus(o)
}

// edgePlane is 2·a×b, in a form that stays exact for short edges far away.
func edgePlane(a, b vec) vec { return vec{a.x + b.x, a.y + b.y, a.z + b.z}.cross(b.minus(a)) }

// vec stays in registers, as an array would not. Its conversions stop the
// compiler from fusing a multiply with an add.
type vec struct{ x, y, z float32 }

func vecOf(v *mgl32.Vec3) vec   { return vec{v[0], v[1], v[2]} }
func (a vec) minus(b vec) vec   { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(b vec) vec   { return vec{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vec) dot(b vec) float32 { return float32(a.x*b.x) + float32(a.y*b.y) + float32(a.z*b.z) }

func (a vec) cross(b vec) vec {
	return vec{float32(a.y*b.z) - float32(a.z*b.y), float32(a.z*b.x) - float32(a.x*b.z), float32(a.x*b.y) - float32(a.y*b.x)}
}
