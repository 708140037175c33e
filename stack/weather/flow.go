package weather

import (
	"patina/assets"
	"patina/assets/rays"
	"patina/textures"
)

// link is one step of water from the middle of a surfel. Steps are found in space,
// so they cross UV seams and pass from one piece of the model onto another.
type link struct {
	// x and y are where it ends, in the atlas.
	x, y float32
	// length is how far it ran along the surface.
	length float32
	kind   linkKind
}

type linkKind uint8

const (
	stays linkKind = iota // the water stands here
	lost                  // it falls clear of the model
	runs                  // it ends nearby in the atlas, with the same surface all the way
	jumps                 // it crosses a seam, or drips onto something below
)

const (
	shortestStep = 0.006
	// cling is how far water creeps under a ledge, on average, before it drips.
	cling = 0.06
)

// linkFrom follows water for one step.
func (v *surveyor) linkFrom(i int, position vec, around surroundings) link {
	at, face := &v.surfels[i], v.here.face
	if v.moving[at.point.Part] {
		return link{kind: lost}
	}
	step := max(shortestStep, 1.5*textures.Sqrt(at.area))
	from := position.along(face, lift)
	direction := v.heading(at, around)
	hanging := face.y < -0.6
	if hanging && (direction == vec{} || random(i, 2) < step/cling) {
		return v.drip(from.along(face, lift))
	}
	if direction == (vec{}) {
		return link{kind: stays}
	}

	if hit, found := v.cast(from, direction, step); found {
		v.moveTo(&v.there, hit.Point)
		if isWall := textures.Abs(v.there.face.y) < 0.6; !isWall || face.y < 0.7 {
			return v.linkTo(at, hit.Point, hit.Distance)
		}
		// Water does not climb a wall, but slides along its foot.
		direction = direction.flattened(v.there.face).flattened(face)
		if direction.length() < 0.3 || direction.y > 0.01 {
			return link{kind: stays}
		}
		direction = direction.unit()
		if _, found := v.cast(from, direction, step); found {
			return link{kind: stays}
		}
	}
	if next, inside := v.here.stepped(at.point, direction.times(step)); inside {
		return v.linkTo(at, next, step)
	}
	ahead := from.along(direction, step)
	if hit, found := v.cast(ahead, face.times(-1), 0.7*step); found {
		return v.linkTo(at, hit.Point, step)
	}
	// The surface has ended, so look back for the face round the edge.
	beyond := ahead.along(face, -lift-0.3*step)
	if hit, found := v.cast(beyond, direction.times(-1), 1.2*step); found {
		return v.linkTo(at, hit.Point, 0.5*step)
	}
	if hit, found := v.cast(ahead.along(face, -2*lift), direction.times(-1), 1.2*step); found {
		return v.linkTo(at, hit.Point, 0.5*step)
	}
	return v.drip(beyond)
}

// heading is the way that water goes: downhill, or on the level toward the nearest edge,
// or under a ledge toward the wall. It is zero where the water has nowhere to go.
func (v *surveyor) heading(at *surfel, around surroundings) vec {
	face := v.here.face
	var lead vec
	switch {
	case face.y > 0.95:
		lead = around.toEdge
	case face.y < -0.8 && around.toCrease != vec{}:
		lead = around.toCrease
	case face.y < -0.8:
		lead = around.toEdge.times(-1)
	default:
		// Neighbours sway alike, so they gather into rivulets.
		place := vec{at.position.x * 60, at.position.y * 22, at.position.z * 60}
		lead = face.cross(down).times(2.2 * (v.lattice.value(place) - 0.5))
	}
	heading := lead.along(down.flattened(at.normal), 7).flattened(face)
	if heading.length() < 0.15 {
		return vec{}
	}
	return heading.unit()
}

func (v *surveyor) cast(from, direction vec, reach float32) (rays.Hit, bool) {
	return v.tree.Closest(v.low.along(from, v.size).array(), direction.times(v.size).array(), reach)
}

func (v *surveyor) drip(from vec) link {
	hit, found := v.cast(from, down, 2)
	if !found {
		return link{kind: lost}
	}
	v.moveTo(&v.there, hit.Point)
	x, y := v.there.atlasAt(hit.Point)
	return link{x, y, 0, jumps}
}

func (v *surveyor) linkTo(from *surfel, to assets.Point, length float32) link {
	v.moveTo(&v.there, to)
	x, y := v.there.atlasAt(to)
	// The surfel of a border texel is not in its middle, so steps are measured from its own place.
	fromX, fromY := v.here.atlasAt(from.point)
	right, below := x-fromX, y-fromY
	if (right*right+below*below)*from.area > 6*length*length {
		return link{x, y, length, jumps}
	}
	centreX, centreY := v.centre(from.texel)
	return link{centreX + right, centreY + below, length, runs}
}
