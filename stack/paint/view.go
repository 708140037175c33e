package paint

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/rays"
	"patina/textures"
)

// view says where a canvas's texels are in the picture that the artist paints on.
type view interface {
	// extent bounds, perhaps loosely, where a tile's texels are.
	extent(tile int) span
	// locate gives each texel's pixel, or nowhere if it can't be seen.
	locate(tile int) *[area]mgl32.Vec2
}

var nowhere = mgl32.Vec2{mgl32.InfPos, mgl32.InfPos}

// span is a rectangle of pixels.
type span struct{ low, high mgl32.Vec2 }

var noSpan = span{nowhere, nowhere.Mul(-1)}

func (s *span) grow(p mgl32.Vec2) {
	for axis, at := range p {
		if at < s.low[axis] {
			s.low[axis] = at
		}
		if at > s.high[axis] {
			s.high[axis] = at
		}
	}
}

func (s span) reaches(p mgl32.Vec2, radius float32) bool {
	return p[0]+radius >= s.low[0] && p[0]-radius <= s.high[0] && p[1]+radius >= s.low[1] && p[1]-radius <= s.high[1]
}

// Lens is a perspective camera in the model's space.
type Lens struct {
	Eye, Right, Up, Back mgl32.Vec3
	// Centre is the pixel straight ahead, and Focal is the picture's distance from the eye in pixels.
	Centre mgl32.Vec2
	Focal  float32
}

func (l *Lens) project(p mgl32.Vec3) (pixel mgl32.Vec2, inFront bool) {
	x, y, z := p[0]-l.Eye[0], p[1]-l.Eye[1], p[2]-l.Eye[2]
	depth := -(x*l.Back[0] + y*l.Back[1] + z*l.Back[2])
	scale := l.Focal / depth
	return mgl32.Vec2{
		l.Centre[0] + scale*(x*l.Right[0]+y*l.Right[1]+z*l.Right[2]),
		l.Centre[1] - scale*(x*l.Up[0]+y*l.Up[1]+z*l.Up[2]),
	}, depth > 0
}

// mirrored is the lens seen in a mirror that stands across an axis, at a place along it.
func (l Lens) mirrored(axis int, at float32) Lens {
	l.Eye[axis] = 2*at - l.Eye[axis]
	l.Right[axis], l.Up[axis], l.Back[axis] = -l.Right[axis], -l.Up[axis], -l.Back[axis]
	return l
}

// modelView is the model through a lens.
type modelView struct {
	*Unwrap
	lens    Lens
	blocker *rays.Scene
}

func (v modelView) extent(tile int) span {
	b, s, behind := v.boxes[tile], noSpan, 0
	if b == assets.EmptyBox {
		return s
	}
	for _, corner := range b.Corners() {
		pixel, inFront := v.lens.project(corner)
		s.grow(pixel)
		if !inFront {
			behind++
		}
	}
	switch behind {
	case 0:
		return s
	case 8:
		return noSpan
	}
	return span{noSpan.high, noSpan.low}
}

func (v modelView) locate(tile int) *[area]mgl32.Vec2 {
	points, follows := v.pointsOn(tile)
	pixels := v.visiblePixels(points, follows)
	out := new([area]mgl32.Vec2)
	for i, point := range follows {
		out[i] = nowhere
		if point >= 0 {
			out[i] = pixels[point]
		}
	}
	return out
}

// visiblePixels projects the points that some texel follows, and casts a ray at each from the eye.
func (v modelView) visiblePixels(points []assets.Point, follows *[area]int16) []mgl32.Vec2 {
	// A ray stops this far short, or the point's own triangle would hide it.
	const reach = 1 - 5e-4
	pixels, done := make([]mgl32.Vec2, len(points)), make([]bool, len(points))
	var fan rays.Fan
	cast := make([]int16, 0, rays.FanSize)
	flush := func() {
		blocked := v.blocker.BlockedIn(&fan)
		for ray := range cast {
			if blocked>>ray&1 != 0 {
				pixels[cast[ray]] = nowhere
			}
		}
		fan.Reset(v.lens.Eye)
		cast = cast[:0]
	}
	fan.Reset(v.lens.Eye)
	for _, i := range follows {
		if i < 0 || done[i] {
			continue
		}
		position := v.model.PositionAt(points[i])
		toPoint := position.Sub(v.lens.Eye)
		pixel, inFront := v.lens.project(position)
		pixels[i] = nowhere
		done[i] = true
		if !inFront || toPoint.Dot(v.model.NormalAt(points[i])) >= 0 {
			continue
		}
		pixels[i] = pixel
		cast = append(cast, i)
		fan.Add(toPoint[0], toPoint[1], toPoint[2], reach)
		if len(cast) == rays.FanSize {
			flush()
		}
	}
	flush()
	return pixels
}

// sheetView is a texture shown flat, with its corners at two pixels.
type sheetView struct {
	textures.Grid
	topLeft, bottomRight mgl32.Vec2
}

func (v sheetView) pixel(x, y int) mgl32.Vec2 {
	return mgl32.Vec2{
		textures.Mix(v.topLeft[0], v.bottomRight[0], (float32(x)+0.5)/float32(v.Width)),
		textures.Mix(v.topLeft[1], v.bottomRight[1], (float32(y)+0.5)/float32(v.Height)),
	}
}

func (v sheetView) extent(tile int) span {
	r := v.Bounds(tile)
	s := noSpan
	s.grow(v.pixel(r.Min.X, r.Min.Y))
	s.grow(v.pixel(r.Max.X, r.Max.Y))
	return s
}

func (v sheetView) locate(tile int) *[area]mgl32.Vec2 {
	corner := v.Bounds(tile).Min
	out := new([area]mgl32.Vec2)
	for i := range out {
		out[i] = v.pixel(corner.X+i%side, corner.Y+i/side)
	}
	return out
}
