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

// Spot is where a point falls in a picture.
type Spot struct {
	U, V float32
	// Repeats is how many copies of the picture would cover the layout's texture,
	// at the size that it has there. It is 0 where UVs have no area.
	Repeats float32
}

// Find locates a point, for this reader and for any other whose picture is placed alike.
func (r *Reader) Find(p assets.Point) Spot {
	uv, m := r.Model.UVAt(p, r.Set), &r.Place
	own := r.Model.Parts[p.Part].UVArea(int(p.Triangle), r.Set) * (m[0]*m[4] - m[1]*m[3])
	repeats := textures.Abs(own / r.Into.model.Parts[p.Part].UVArea(int(p.Triangle), r.Into.set))
	if !(repeats < mgl32.InfPos) {
		repeats = 0
	}
	return Spot{m[0]*uv[0] + m[3]*uv[1] + m[6], m[1]*uv[0] + m[4]*uv[1] + m[7], repeats}
}

// At returns the picture's stored values at a point.
func (r *Reader) At(p assets.Point) (color textures.Color) {
	r.Read(&color, r.Find(p))
	return color
}

// Read is At for a point that has been found.
func (r *Reader) Read(color *textures.Color, at Spot) {
	*color = textures.Color{}
	top := r.Chain[0]
	texels := at.Repeats * float32(top.Width*top.Height) / float32(r.Into.Width*r.Into.Height)
	if texels <= 1 || len(r.Chain) == 1 {
		top.AddBilinear(color, 1, at.U, at.V, r.Wrap[0], r.Wrap[1])
		return
	}
	// A float's bits rise nearly as its logarithm does, and exactly so at each level.
	level := min(float32(math.Float32bits(texels)-math.Float32bits(1))/(2<<23), float32(len(r.Chain)-1))
	fine := min(int(level), len(r.Chain)-2)
	r.Chain[fine].AddBilinear(color, float32(fine+1)-level, at.U, at.V, r.Wrap[0], r.Wrap[1])
	r.Chain[fine+1].AddBilinear(color, level-float32(fine), at.U, at.V, r.Wrap[0], r.Wrap[1])
}

// Turn takes a green-up normal from the picture's tangent frame to the layout's.
func (r *Reader) Turn(p assets.Point, normal mgl32.Vec3) mgl32.Vec3 {
	// Green points up the picture and V points down it, hence the signs.
	m, x, y := &r.Place, normal[0], normal[1]
	normal[0], normal[1] = (m[0]*x-m[1]*y)/textures.Sqrt(m[0]*m[0]+m[1]*m[1]), (m[4]*y-m[3]*x)/textures.Sqrt(m[3]*m[3]+m[4]*m[4])
	return r.Into.ToTangent(p, r.Model.FromTangent(p, r.Set, normal))
}

// ToTangent gives a direction in model space as a normal map on the layout holds it.
func (l *Layout) ToTangent(p assets.Point, direction mgl32.Vec3) mgl32.Vec3 {
	return l.model.ToTangent(p, l.set, direction)
}
