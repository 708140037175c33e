package raster

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/textures"
)

// Reader looks up a picture that lies on one UV set for the texels of a layout
// of another, filtered as a GPU would. Any goroutine may use it.
type Reader struct {
	// Chain is the picture and its mips.
	Chain []*textures.Bytes
	// Model has the UVs that the picture lies on. The layout's model may be
	// another, with the same triangles in the same order.
	Model *assets.Model
	Set   int
	// Place takes those UVs to the picture's.
	Place mgl32.Mat3
	Wrap  [2]bool
	Into  *Layout
}

// Repeats is how many copies of the picture would cover the layout's texture,
// at the size that it has at a point. It is 0 where UVs have no area.
func (r *Reader) Repeats(p assets.Point) float32 {
	own := r.Model.Parts[p.Part].UVArea(int(p.Triangle), r.Set) * (r.Place[0]*r.Place[4] - r.Place[1]*r.Place[3])
	repeats := textures.Abs(own / r.Into.model.Parts[p.Part].UVArea(int(p.Triangle), r.Into.set))
	if repeats < mgl32.InfPos {
		return repeats
	}
	return 0
}

// At returns the picture's stored values at a point.
func (r *Reader) At(p assets.Point) textures.Color {
	run := Run{Points: []assets.Point{p}, Colors: make([]textures.Color, 1)}
	r.Read(&run)
	return run.Colors[0]
}

// Read sets a run's colours to the picture's stored values.
func (r *Reader) Read(run *Run) {
	top := r.Chain[0]
	colors := run.Colors
	if len(top.Pix) == 4 {
		top.ReadRow(colors[:1], 0, 0)
		for i := range colors {
			colors[i] = colors[0]
		}
		return
	}
	clear(colors)
	texels := r.Repeats(run.Points[0]) * float32(top.Width*top.Height) / float32(r.Into.Width*r.Into.Height)
	if texels <= 1 || len(r.Chain) == 1 {
		r.addLevel(run, top, 1)
		return
	}
	// A float's bits rise nearly as its logarithm does, and exactly so at each level.
	level := min(float32(math.Float32bits(texels)-math.Float32bits(1))/(2<<23), float32(len(r.Chain)-1))
	fine := min(int(level), len(r.Chain)-2)
	r.addLevel(run, r.Chain[fine], float32(fine+1)-level)
	r.addLevel(run, r.Chain[fine+1], level-float32(fine))
}

func (r *Reader) addLevel(run *Run, level *textures.Bytes, share float32) {
	a, b, c := r.Model.Parts[run.Points[0].Part].Corners(int(run.Points[0].Triangle))
	first := &a.UV[r.Set]
	second := &b.UV[r.Set]
	third := &c.UV[r.Set]
	m := &r.Place
	for i, p := range run.Points {
		u := p.Mix(first[0], second[0], third[0])
		v := p.Mix(first[1], second[1], third[1])
		level.AddBilinear(&run.Colors[i], share, m[0]*u+m[3]*v+m[6], m[1]*u+m[4]*v+m[7], r.Wrap[0], r.Wrap[1])
	}
}

// Turn takes the green-up normals in a run's colours from the picture's tangent frame to the layout's.
func (r *Reader) Turn(run *Run) {
	// Green points up the picture and V points down it, hence the signs.
	m := &r.Place
	perU := 1 / textures.Sqrt(m[0]*m[0]+m[1]*m[1])
	perV := 1 / textures.Sqrt(m[3]*m[3]+m[4]*m[4])
	from := r.Model.FramesAt(run.Points[0], r.Set)
	to := r.Into.model.FramesAt(run.Points[0], r.Into.set)
	for i, p := range run.Points {
		n := (*mgl32.Vec3)(run.Colors[i][:3])
		n[0], n[1] = (m[0]*n[0]-m[1]*n[1])*perU, (m[4]*n[1]-m[3]*n[0])*perV
		from.ToModel(p, n)
		to.ToTangent(p, n)
	}
}

// ToTangent gives a direction in model space as a normal map on the layout holds it.
func (l *Layout) ToTangent(p assets.Point, direction mgl32.Vec3) mgl32.Vec3 {
	frames := l.model.FramesAt(p, l.set)
	frames.ToTangent(p, &direction)
	return direction
}
