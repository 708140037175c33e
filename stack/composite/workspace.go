package composite

import (
	"image"
	"sync"

	"patina/materials/layers"
	"patina/textures"
)

const (
	side = textures.TileSide
	area = side * side
)

// plane is one component of a tile.
type plane [area]float32

// value is a channel over a tile: one plane or three.
type value []*plane

// bench is one goroutine's workspace for one tile. A short tile is worked on
// at full width, since that is simpler than and as quick as stopping early.
type bench struct {
	frame  frame
	index  int
	bounds image.Rectangle
	// count is how many of a plane's texels are in use.
	count    int
	canvases []*layers.Canvas
	optics   *textures.Tiled

	// metal and trapped are read from the optics when first needed.
	metal, trapped *plane
	// planes[:used] are lent out, and are handed back in stack order.
	planes []*plane
	used   int
	coat   [2]plane
	// staging has room for a tile of any raster's texels.
	staging [4]plane
}

var benches = sync.Pool{New: func() any { return new(bench) }}

func newBench(f frame, index int, optics *textures.Tiled) *bench {
	b := benches.Get().(*bench)
	b.frame, b.index, b.bounds, b.optics = f, index, f.Bounds(index), optics
	b.count, b.used, b.metal, b.trapped = side*b.bounds.Dy(), 0, nil, nil
	return b
}

func (b *bench) release() {
	b.canvases, b.optics = nil, nil
	benches.Put(b)
}

// take lends planes, whose contents are undefined, until the next rewind to before them.
func (b *bench) take(count int) value {
	for len(b.planes) < b.used+count {
		b.planes = append(b.planes, new(plane))
	}
	b.used += count
	return b.planes[b.used-count : b.used : b.used]
}

func (b *bench) rewind(used int) { b.used = used }

// of returns the part of a plane that is in use.
func (b *bench) of(p *plane) []float32 { return p[:b.count] }

func (b *bench) fill(p *plane, v float32) {
	texels := b.of(p)
	texels[0] = v
	for done := 1; done < len(texels); {
		done += copy(texels[done:], texels[:done])
	}
}
