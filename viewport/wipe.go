package viewport

import (
	"image"

	"patina/textures"
	"patina/viewport/gpu"
)

// side is the model as it is drawn on one side of the wipe. With no wipe there is only the right one.
type side struct {
	textures textureSet
	parts    []part
}

func (p *pipeline) newSide(set textureSet) side {
	return side{textures: set, parts: p.scene.onlyDrawn(p.prepareParts(set))}
}

// eachSide draws a pane: all at once, or each side of the wipe in turn.
func (p *pipeline) eachSide(pane image.Rectangle, draw func(side)) {
	wipe := p.scene.Shipped().Wipe
	if wipe == 0 {
		draw(p.right)
		return
	}
	left, right := pane, pane
	left.Max.X = pane.Min.X + int(textures.Saturate(wipe)*float32(pane.Dx())+0.5)
	right.Min.X = left.Max.X
	gpu.Within(right, func() { draw(p.right) })
	gpu.Within(left, func() { draw(p.left) })
}

// updateSides uploads the scene's textures, and frees those that only earlier scenes needed.
func (p *pipeline) updateSides() {
	p.textures.show(p.scene.Composite)
	p.overlay.show(p.scene)
	shipped := p.scene.Shipped()
	p.shipped.show(shipped.Result)

	p.left = side{}
	if shipped.Result == nil {
		p.right = p.newSide(&p.textures)
		return
	}
	p.right = p.newSide(&p.shipped)
	if shipped.Wipe != 0 {
		p.left = p.newSide(&p.textures)
	}
}
