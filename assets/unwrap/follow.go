package unwrap

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/assets/rays"
	"patina/textures"
)

// Follow lets coarser levels of detail share the object textures of some fine parts. A coarse
// part keeps its own object UVs if they already agree, and otherwise takes those of the surface
// beside it. The result is the model itself if all agree.
func Follow(model *assets.Model, fine, coarse []int) *assets.Model {
	if len(coarse) == 0 {
		return model
	}
	f := &follower{model: model, scene: rays.New(model, fine), islands: map[int32][]int32{}}
	f.box = assets.EmptyBox
	for _, part := range fine {
		own := model.Parts[part].Bounds()
		f.box.Add(own.Low)
		f.box.Add(own.High)
		f.islands[int32(part)], _ = raster.Islands(&model.Parts[part], objectSet)
	}
	astray := slices.DeleteFunc(slices.Clone(coarse), f.agrees)
	if len(astray) == 0 {
		return model
	}
	result := new(*model)
	result.Parts = slices.Clone(model.Parts)
	result.GeneratedUVs = true
	textures.Parallel(len(astray), func(i int) { f.project(&result.Parts[astray[i]]) })
	return result
}

type follower struct {
	model *assets.Model
	scene *rays.Scene
	box   assets.Box
	// islands numbers the triangles of each fine part.
	islands map[int32][]int32
}

// reach says how to look for the fine surface from a coarse part.
type reach struct {
	size float32
	// shift brings a level that the artist has set beside the finest onto it.
	shift mgl32.Vec3
}

func (f *follower) reachOf(part *assets.Part) reach {
	own := part.Bounds()
	apart := f.box.Centre().Sub(own.Centre())
	if apart.Len() < own.Radius() || !f.liesApart(own) {
		apart = mgl32.Vec3{}
	}
	return reach{own.LongestSide(), apart}
}

func (f *follower) liesApart(box assets.Box) bool {
	for axis := range 3 {
		if box.Low[axis] > f.box.High[axis] || box.High[axis] < f.box.Low[axis] {
			return true
		}
	}
	return false
}

// beside finds the fine surface nearest a place, along its normal, that faces the same way.
func (f *follower) beside(position, normal mgl32.Vec3, r reach) (at assets.Point, found bool) {
	position = position.Add(r.shift)
	// Starting a little off the surface lets a ray meet one that lies exactly on it.
	lift := normal.Mul(r.size / 1000)
	nearest := mgl32.InfPos
	if hit, ok := f.scene.Closest(position.Add(lift), normal.Mul(-1), nearest); ok && !hit.Back {
		at = hit.Point
		nearest = hit.Distance
		found = true
	}
	if hit, ok := f.scene.Closest(position.Sub(lift), normal, nearest); ok && hit.Back {
		return hit.Point, true
	}
	return at, found
}

// agrees compares a part's object UVs with those of the surface beside it.
func (f *follower) agrees(part int) bool {
	// A coarse level strays most around poles and seams. Two unrelated layouts agree in a few places out of a hundred.
	const near = 0.1
	r := f.reachOf(&f.model.Parts[part])
	met, agreeing := 0, 0
	for _, p := range raster.Scatter(f.model, []int{part}, 200) {
		if at, ok := f.beside(f.model.PositionAt(p), assets.Unit(f.model.NormalAt(p)), r); ok {
			met++
			if f.model.UVAt(at, objectSet).Sub(f.model.UVAt(p, objectSet)).Len() < near {
				agreeing++
			}
		}
	}

	return 2*agreeing >= met
}

func (f *follower) project(part *assets.Part) {
	r := f.reachOf(part)
	uvs := make([]mgl32.Vec2, len(part.Indices))
	for t := range len(part.Indices) / 3 {
		f.projectTriangle(uvs[3*t:][:3], part, t, r)
	}
	part.Vertices = slices.Clone(part.Vertices)
	part.Indices = slices.Clone(part.Indices)
	assets.StorePerCorner(part, func(v *assets.Vertex) *mgl32.Vec2 { return &v.UV[objectSet] },
		func(corner int) mgl32.Vec2 { return uvs[corner] })
	finish(part)
}

// projectTriangle keeps a triangle within the island under its middle: a corner
// that lies past a seam moves toward the middle until it is back.
func (f *follower) projectTriangle(uvs []mgl32.Vec2, part *assets.Part, t int, r reach) {
	a, b, c := part.Corners(t)
	middle := a.Position.Add(b.Position).Add(c.Position).Mul(1.0 / 3)
	facing := assets.Unit(part.Face(t))
	home, found := f.beside(middle, facing, r)
	for _, v := range [3]*assets.Vertex{a, b, c} {
		if !found {
			home, found = f.beside(v.Position, v.Normal, r)
		}
	}
	if !found {
		return
	}
	isHome := func(p assets.Point) bool {
		return p.Part == home.Part && f.islands[p.Part][p.Triangle] == f.islands[p.Part][home.Triangle]
	}
	for i, v := range [3]*assets.Vertex{a, b, c} {
		uvs[i] = f.model.UVAt(home, objectSet)
		for _, inward := range [...]float32{0, 0.01, 0.05, 0.15, 0.3, 0.5, 0.75} {
			position := v.Position.Add(middle.Sub(v.Position).Mul(inward))
			normal := facing
			if inward == 0 {
				normal = v.Normal // so that neighbours agree
			}
			if at, ok := f.beside(position, normal, r); ok && isHome(at) {
				uvs[i] = f.model.UVAt(at, objectSet)
				break
			}
		}
	}
}
