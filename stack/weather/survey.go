package weather

import (
	"context"
	"math"
	"math/bits"
	"sync/atomic"

	"patina/assets/rays"
	"patina/stack"
	"patina/textures"
)

// Each texel casts only a few rays. The nine texels of a block cast different ones, so a small blur finishes the sum.
const (
	block    = 3
	skyRays  = 5
	rainRays = 3
	flatRays = 4
)

const (
	// lift keeps rays clear of the surface that they leave.
	lift = 0.0005
	// depth is how far under the surface rays look for edges. Any less and they would find the facets of a curve.
	depth = 0.0012
	// edgeReach is how far away an edge or a crease is felt, and edgeWidth where it has mostly faded.
	edgeReach, edgeWidth = 0.036, 0.012
	// hollowWidth is the size of the hollows in which dirt gathers.
	hollowWidth = 0.05
)

// rayPattern is the rays of one texel of a block. Sky and flat lie about +Z, and rain lies about +Y.
type rayPattern struct {
	sky  [skyRays]vec
	rain [rainRays]vec
	flat [flatRays]vec
}

var rayPatterns = func() (patterns [block * block]rayPattern) {
	const goldenAngle = 2.399963
	onDisc := func(k, count int) (x, y float32) {
		radius := math.Sqrt((float64(k) + 0.5) / float64(count*len(patterns)))
		sin, cos := math.Sincos(float64(k) * goldenAngle)
		return float32(radius * cos), float32(radius * sin)
	}
	for slot := range patterns {
		p := &patterns[slot]
		for j := range p.sky {
			x, y := onDisc(slot+j*len(patterns), skyRays)
			p.sky[j] = vec{x, y, float32(math.Sqrt(float64(1 - x*x - y*y)))}
		}
		for j := range p.rain {
			const slant = 0.7 // rain is blown up to 35° from any side
			x, z := onDisc(slot+j*len(patterns), rainRays)
			p.rain[j] = vec{slant * x, 1, slant * z}.unit()
		}
		for j := range p.flat {
			sin, cos := math.Sincos((float64(slot+j*len(patterns)) + 0.5) * 2 * math.Pi / float64(flatRays*len(patterns)))
			p.flat[j] = vec{float32(cos), float32(sin), 0}
		}
	}
	return patterns
}()

// surveyor is one goroutine's state while it casts rays.
type surveyor struct {
	*Site
	tree *rays.Scene
	fan  rays.Fan
	// here holds the surfel being surveyed, and there the last place that water reached.
	here, there facet
}

// surroundings are the directions, along the surface, of the nearest edge and crease. They are zero if there is none.
type surroundings struct{ toEdge, toCrease vec }

// survey finds each surfel's sky, rain, hollows, edges and creases, and where water goes from it.
func (s *Site) survey(ctx context.Context, tree *rays.Scene, progress stack.Progress) {
	causes := []*[]float32{&s.sky, &s.rain, &s.hollow, &s.edge, &s.crease}
	for _, cause := range causes {
		*cause = make([]float32, len(s.surfels))
	}
	s.links = make([]link, len(s.surfels))
	var done atomic.Int64
	inRuns(len(s.surfels), func(from, to int) {
		if ctx.Err() != nil {
			return
		}
		v := &surveyor{Site: s, tree: tree}
		for i := from; i < to; i++ {
			s.moveTo(&v.here, s.surfels[i].point)
			position := v.here.inset(s.surfels[i].position)
			s.links[i] = v.linkFrom(i, position, v.look(i, position))
		}
		progress.Report(float32(done.Add(int64(to-from))) / float32(len(s.surfels)))
	})
	if ctx.Err() != nil {
		return
	}
	s.blur(2, s.sky, s.rain, s.hollow, s.edge, s.crease)
	s.each(func(i int, _ *surfel) {
		s.edge[i] = saturate(1.3 * s.edge[i])
		s.crease[i] = saturate(1.3 * s.crease[i])
	})
	// On an intricate model nearly everything is a hollow or a crease, and it would go dark and green all over.
	s.limitMean(s.hollow, 0.07)
	s.limitMean(s.crease, 0.09)
}

// limitMean bends a field down, sparing its peaks, until its mean over what is visible is about a limit.
func (s *Site) limitMean(field []float32, limit float32) {
	var sum, cubes, total float64
	for i, v := range field {
		weight := float64(s.visible(i))
		sum += weight * float64(v)
		cubes += weight * float64(v*v*v)
		total += weight
	}
	mean, cubed := float32(sum/total), float32(cubes/total)
	if !(mean > limit) {
		return
	}
	toCube := saturate((mean - limit) / (mean - cubed + 1e-6))
	scale := min(limit/textures.Mix(mean, cubed, toCube), 1)
	s.each(func(i int, _ *surfel) {
		v := field[i]
		field[i] = scale * textures.Mix(v, v*v*v, toCube)
	})
}

// aim starts a fan at a place in the unit cube.
func (v *surveyor) aim(from vec) { v.fan.Reset(v.low.along(from, v.size).array()) }

// add puts a ray in the fan. Its reach, and the distance of its hit, are shares of the model.
func (v *surveyor) add(direction vec, reach float32) {
	v.fan.Add(direction.x*v.size, direction.y*v.size, direction.z*v.size, reach)
}

// look casts one surfel's rays.
func (v *surveyor) look(i int, position vec) (around surroundings) {
	at, face := &v.surfels[i], v.here.face
	x, y := v.centre(at.texel)
	pattern := &rayPatterns[int(x)%block+block*(int(y)%block)]
	tangent := face.cross(vec{1, 0, 0}).unit()
	if face.y*face.y < 0.8 {
		tangent = face.cross(vec{0, 1, 0}).unit()
	}
	bitangent := face.cross(tangent)
	var flat [flatRays]vec
	for j, d := range pattern.flat {
		flat[j] = tangent.times(d.x).along(bitangent, d.y)
	}

	// Just under the surface, a ray that leaves the model has found an edge.
	v.aim(position.along(face, -depth))
	v.edge[i], around.toEdge = v.bends(at, &flat, true)
	// Just over it, a ray that is stopped has found a crease.
	above := position.along(face, lift)
	v.aim(above)
	v.crease[i], around.toCrease = v.bends(at, &flat, false)

	// The rays to the sky go twice: all the way, and then only as far as a hollow is wide.
	v.aim(above)
	var open [skyRays]vec
	for j, d := range pattern.sky {
		open[j] = tangent.times(d.x).along(bitangent, d.y).along(face, d.z)
		v.add(open[j], 2)
	}
	for _, d := range pattern.rain {
		if d.dot(face) > 0 {
			v.add(d, 2)
		} else {
			v.add(d, 0)
		}
	}
	blocked := v.tree.BlockedIn(&v.fan)
	for j, d := range pattern.rain {
		if blocked>>(skyRays+j)&1 == 0 && d.dot(face) > 0 {
			v.rain[i] += max(d.dot(at.normal), 0) / rainRays
		}
	}
	v.aim(above)
	for j, d := range open {
		switch {
		case blocked>>j&1 == 1:
			// A random reach meets near things more often, which weighs them without finding the nearest.
			v.add(d, -hollowWidth*logOfShare(i, j))
		case d.y > 0:
			v.sky[i] += 1.0 / skyRays
		default:
			v.sky[i] += 0.4 / skyRays
		}
	}
	if blocked&(1<<skyRays-1) != 0 {
		v.hollow[i] = float32(bits.OnesCount64(v.tree.BlockedIn(&v.fan))) / skyRays
	}
	return around
}

// logOfShare is the logarithm of one of some evenly spread shares.
func logOfShare(i, j int) float32 { return logShares[(i*7+j*13)%len(logShares)] }

var logShares = func() (logs [16]float32) {
	for i := range logs {
		logs[i] = float32(math.Log((float64(i) + 0.5) / float64(len(logs))))
	}
	return logs
}()

// bends casts the rays along the surface. It returns how near and sharp the bends that they meet are, and the way to the nearest.
func (v *surveyor) bends(at *surfel, directions *[flatRays]vec, inside bool) (strength float32, toNearest vec) {
	for _, d := range directions {
		v.add(d, edgeReach)
	}
	nearest := float32(edgeReach)
	v.tree.ClosestIn(&v.fan, func(ray int, hit rays.Hit) {
		if inside && !hit.Back {
			return // another piece that is sunk into this one
		}
		// Shading normals say whether the artist meant a bend, or only the facets of a curve.
		cosine := vecOf(v.scene.Model.NormalAt(hit.Point)).unit().dot(at.normal)
		strength += falloff(hit.Distance/edgeWidth) * smoothstep(0.015, 0.2, 1-cosine*cosine*cosine) * 2 / flatRays
		if hit.Distance < nearest {
			nearest, toNearest = hit.Distance, directions[ray]
		}
	})
	return saturate(strength), toNearest
}
