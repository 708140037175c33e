package viewport

import (
	"image"
	"maps"

	"patina/stack"
	"patina/textures"
	"patina/textures/dxt"
	"patina/viewport/gpu"
)

// Shipped marks a scene whose composite has been compressed and decoded again.
// The zero value is an ordinary scene.
type Shipped struct {
	// Source is the composite from before, of the same document.
	Source *stack.Composite
	// Blocks are sampled in place of the textures that they decode to.
	Blocks map[*textures.Tiled]*dxt.Chain
	// Wipe is the share of each pane, from the left, that shows Source.
	Wipe float32
	// Heat says that the colours in sight are a map of the error, and no texture's values.
	Heat bool
}

// looksLike leaves out the blocks, which go with the scene's composite.
func (s Shipped) looksLike(other Shipped) bool {
	return s.Source == other.Source && s.Wipe == other.Wipe
}

// wiped draws into a pane, and once more with the source's textures left of a wipe.
func (p *pipeline) wiped(pane image.Rectangle, draw func()) {
	shipped := p.scene.Shipped
	if shipped.Wipe == 0 {
		draw()
		return
	}
	left, right := pane, pane
	left.Max.X = pane.Min.X + int(textures.Saturate(shipped.Wipe)*float32(pane.Dx())+0.5)
	right.Min.X = left.Max.X
	gpu.Within(right, draw)

	composite, world, parts := p.scene.Composite, p.world, p.parts
	defer func() { p.scene.Composite, p.world, p.parts = composite, world, parts }()
	p.scene.Composite, p.world = shipped.Source, maps.Clone(world)
	if p.parts = p.prepareParts(); p.planeIsOn() {
		p.addBelowPlane(p.world)
	}
	gpu.Within(left, draw)
}
