package composite

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
	"patina/textures/vector"
)

// sampler fills a buffer with one component of a raster, filtered bilinearly.
type sampler func(w *workspace, into *buffer, component int)

// texels is a raster's samples, at any depth.
type texels[T textures.Sample] struct {
	// from is held, which keeps it in the cache.
	from          *raster
	pix           []T
	width, height int
	// stride is how many components a texel has.
	stride  int
	clamped bool
	// origin is where the frame's first texel falls in the raster, and right and down are its neighbours' offsets.
	origin, right, down [2]float64
}

// reading is a raster's texels, whatever their depth.
type reading interface {
	sampler() sampler
	// at filters one component at any UV, wrapping around.
	at(u, v float32, component int) float32
}

func newReading(from *raster, place mgl32.Mat3, f frame) reading {
	switch img := from.Image.(type) {
	case *textures.Bytes:
		return placed(img.Pix, 4, from, place, f)
	case *textures.Words:
		return placed(img.Pix, 4, from, place, f)
	case *textures.Floats:
		return placed(img.Pix, 4, from, place, f)
	}
	return placed(from.Image.(*textures.Grey16).Pix, 1, from, place, f)
}

func newSampler(from *raster, place mgl32.Mat3, f frame) sampler {
	return newReading(from, place, f).sampler()
}

func placed[T textures.Sample](pix []T, stride int, from *raster, place mgl32.Mat3, f frame) *texels[T] {
	t := &texels[T]{from: from, pix: pix, stride: stride}
	t.width, t.height = from.Size()
	t.clamped = f.clamped && place.Mat2() == mgl32.Ident2() && mgl32.Abs(place[6])+mgl32.Abs(place[7]) < 0.02
	for axis, size := range []int{t.width, t.height} {
		t.right[axis] = float64(place[axis]) * float64(size) / float64(f.Width)
		t.down[axis] = float64(place[3+axis]) * float64(size) / float64(f.Height)
		t.origin[axis] = float64(place[6+axis])*float64(size) + (t.right[axis]+t.down[axis])/2 - 0.5
	}
	return t
}

func (t *texels[T]) sampler() sampler {
	whole := func(v float64) bool { return math.Abs(v-math.Round(v)) < 1e-3 }
	switch {
	case t.right[1] != 0 || t.down[0] != 0:
		return t.turned
	case t.right[0] == 1 && t.down[1] == 1 && whole(t.origin[0]) && whole(t.origin[1]):
		return t.aligned
	}
	return t.scaled
}

func (t *texels[T]) index(at, size int) int {
	switch {
	case uint(at) < uint(size):
		return at
	case t.clamped:
		return min(max(at, 0), size-1)
	}
	return (at%size + size) % size
}

// between returns the two texels around a position, and how far along it is.
func (t *texels[T]) between(at float64, size int) (first, second int, along float32) {
	floor := math.Floor(at)
	return t.index(int(floor), size), t.index(int(floor)+1, size), float32(at - floor)
}

func (t *texels[T]) row(y, component int) []T {
	return t.pix[y*t.width*t.stride+min(component, t.stride-1):]
}

// aligned is the usual case, where each texel of the frame is one of the raster's.
func (t *texels[T]) aligned(w *workspace, into *buffer, component int) {
	left := w.bounds.Min.X + int(math.Round(t.origin[0]))
	top := w.bounds.Min.Y + int(math.Round(t.origin[1]))
	if !t.clamped {
		left = t.index(left, t.width)
	}
	if left < 0 || left+side > t.width {
		t.scaled(w, into, component)
		return
	}
	// Each row is a cache miss. Copying them all first lets the misses overlap.
	scale, length := 1/textures.FullScale[T](), side*t.stride
	rows := unsafe.Slice((*T)(unsafe.Pointer(&w.staging)), area*t.stride)
	for y := range w.bounds.Dy() {
		copy(rows[y*length:][:length], t.row(t.index(top+y, t.height), 0)[left*t.stride:])
	}
	if grey, ok := any(rows).([]uint16); ok && t.stride == 1 {
		vector.Widen(w.of(into), grey, scale)
		return
	}
	for i := range w.of(into) {
		into[i] = float32(rows[4*i+component]) * scale
	}
}

func (t *texels[T]) scaled(w *workspace, into *buffer, component int) {
	var columns [side]struct {
		first, second int
		along         float32
	}
	for x := range columns {
		first, second, along := t.between(t.origin[0]+t.right[0]*float64(w.bounds.Min.X+x), t.width)
		columns[x].first, columns[x].second, columns[x].along = t.stride*first, t.stride*second, along
	}
	// Rows are filtered across once, and shared by the frame's rows that fall between them.
	var lines [2][side]float32
	upper := &lines[0]
	lower := &lines[1]
	held := [2]int{-1, -1}
	scale := 1 / textures.FullScale[T]()
	across := func(out *[side]float32, y int) {
		row := t.row(y, component)
		for x := range columns {
			c := &columns[x]
			out[x] = textures.Mix(float32(row[c.first]), float32(row[c.second]), c.along) * scale
		}
	}
	for y := range w.bounds.Dy() {
		first, second, along := t.between(t.origin[1]+t.down[1]*float64(w.bounds.Min.Y+y), t.height)
		if held != [2]int{first, second} {
			if held[1] == first {
				upper, lower = lower, upper
			} else {
				across(upper, first)
			}
			across(lower, second)
			held = [2]int{first, second}
		}
		out := into[y*side:][:side]
		for x := range out {
			out[x] = along
		}
		vector.Mix(out, upper[:], lower[:], out)
	}
}

func (t *texels[T]) turned(w *workspace, into *buffer, component int) {
	width, height := float64(t.width), float64(t.height)
	pix := t.row(0, component)
	scale := 1 / textures.FullScale[T]()
	for y := range w.bounds.Dy() {
		fx, fy := float64(w.bounds.Min.X), float64(w.bounds.Min.Y+y)
		u := t.origin[0] + t.right[0]*fx + t.down[0]*fy
		v := t.origin[1] + t.right[1]*fx + t.down[1]*fy
		out := (*[side]float32)(into[y*side:])
		for x := range out {
			if !(u >= 0 && u < width && v >= 0 && v < height) {
				u, v = u-width*math.Floor(u/width), v-height*math.Floor(v/height)
			}
			left, top := int(u), int(v)
			along, down := float32(u-float64(left)), float32(v-float64(top))
			x0, x1 := t.stride*t.index(left, t.width), t.stride*t.index(left+1, t.width)
			y0 := t.stride * t.width * t.index(top, t.height)
			y1 := t.stride * t.width * t.index(top+1, t.height)
			out[x] = scale * textures.Mix(
				textures.Mix(float32(pix[y0+x0]), float32(pix[y0+x1]), along),
				textures.Mix(float32(pix[y1+x0]), float32(pix[y1+x1]), along), down)
			u, v = u+t.right[0], v+t.right[1]
		}
	}
}

func (t *texels[T]) at(u, v float32, component int) float32 {
	left, right, along := t.between(float64(u)*float64(t.width)-0.5, t.width)
	top, bottom, down := t.between(float64(v)*float64(t.height)-0.5, t.height)
	across := func(row []T) float32 {
		return textures.Mix(float32(row[t.stride*left]), float32(row[t.stride*right]), along)
	}
	return textures.Mix(across(t.row(top, component)), across(t.row(bottom, component)), down) / textures.FullScale[T]()
}
