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
	if repeats := mgl32.Abs(own / r.Into.model.Parts[p.Part].UVArea(int(p.Triangle), r.Into.set)); repeats < mgl32.InfPos {
		return repeats
	}
	return 0
}

// At returns the picture's stored values at a point.
func (r *Reader) At(p assets.Point) textures.Color {
	top, uv := r.Chain[0], r.Model.UVAt(p, r.Set)
	u, v := r.Place[0]*uv[0]+r.Place[3]*uv[1]+r.Place[6], r.Place[1]*uv[0]+r.Place[4]*uv[1]+r.Place[7]
	texels := r.Repeats(p) * float32(top.Width*top.Height) / float32(r.Into.Width*r.Into.Height)
	if texels <= 1 || len(r.Chain) == 1 {
		return top.Bilinear(u, v, r.Wrap)
	}
	// A float's bits rise nearly as its logarithm does, and exactly so at each level.
	level := min(float32(math.Float32bits(texels)-math.Float32bits(1))/(2<<23), float32(len(r.Chain)-1))
	fine := min(int(level), len(r.Chain)-2)
	color, coarse := r.Chain[fine].Bilinear(u, v, r.Wrap), r.Chain[fine+1].Bilinear(u, v, r.Wrap)
	for c := range color {
		color[c] = textures.Mix(color[c], coarse[c], level-float32(fine))
	}
	return color
}

// Turn takes a green-up normal from the picture's tangent frame to the layout's.
func (r *Reader) Turn(p assets.Point, normal mgl32.Vec3) mgl32.Vec3 {
	// Green points up the picture and V points down it, hence the signs.
	alongU, alongV := mgl32.Vec2{r.Place[0], -r.Place[1]}.Normalize(), mgl32.Vec2{-r.Place[3], r.Place[4]}.Normalize()
	placed := mgl32.Vec3{alongU.Dot(normal.Vec2()), alongV.Dot(normal.Vec2()), normal[2]}
	return r.Into.ToTangent(p, r.Model.FrameAt(p, r.Set).Mul3x1(placed))
}

// ToTangent gives a direction in model space as a normal map on the layout holds it.
func (l *Layout) ToTangent(p assets.Point, direction mgl32.Vec3) mgl32.Vec3 {
	if normal := assets.Unit(l.model.FrameAt(p, l.set).Inv().Mul3x1(direction)); normal != (mgl32.Vec3{}) {
		return normal
	}
	return mgl32.Vec3{0, 0, 1}
}
