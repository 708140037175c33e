package reproject

import (
	"context"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// mostUnborn is how much new surface a baked map may lack before it is better baked again.
const mostUnborn = 0.02

// carrier moves each canvas and picture of one sheet once, however many sources read it.
type carrier struct {
	ctx      context.Context
	surface  *Surface
	lookups  map[textures.Grid]*lookup
	canvases map[*layers.Canvas]*layers.Canvas
	pictures map[*layers.Picture]*layers.Picture
}

// Sheet carries all paint and baked maps of a sheet that the caller may edit, and the pictures for
// which onSurface is true. It reports whether the sheet held any. A map that no longer fits is dropped.
func Sheet(ctx context.Context, sheet *stack.Sheet, s *Surface, onSurface func(layers.Source) bool) (carried bool) {
	c := &carrier{
		ctx: ctx, surface: s, lookups: map[textures.Grid]*lookup{},
		canvases: map[*layers.Canvas]*layers.Canvas{}, pictures: map[*layers.Picture]*layers.Picture{},
	}
	layers.RewriteEach(sheet.Layers, func(source *layers.Source, info *materials.ChannelInfo) {
		isNormal := info.Kind == materials.Direction && source.Encoding == layers.Plain
		if source.Paint != nil {
			source.Paint = c.canvas(source.Paint, info, isNormal)
		} else if source.Picture != nil && onSurface(*source) {
			source.Picture = c.picture(source.Picture, isNormal)
		}
	})
	for name, baked := range sheet.Maps {
		if c.lookUp(baked.Image.Size()).unbornShare > mostUnborn {
			delete(sheet.Maps, name)
		} else {
			sheet.Maps[name] = c.picture(baked, false)
		}
	}
	return len(c.canvases)+len(c.pictures) > 0
}

func (c *carrier) lookUp(width, height int) *lookup {
	grid := textures.Grid{Width: width, Height: height}
	if c.lookups[grid] == nil {
		c.lookups[grid] = c.surface.lookUp(c.ctx, grid)
	}
	return c.lookups[grid]
}

func (c *carrier) canvas(old *layers.Canvas, info *materials.ChannelInfo, isNormal bool) *layers.Canvas {
	if c.canvases[old] == nil {
		moved := c.lookUp(old.Width, old.Height).resample(c.ctx, old.Words(), content{isPaint: true, isNormal: isNormal})
		c.canvases[old] = layers.CanvasOf(moved, info.Components())
	}
	return c.canvases[old]
}

func (c *carrier) picture(old *layers.Picture, isNormal bool) *layers.Picture {
	if c.pictures[old] != nil {
		return c.pictures[old]
	}
	moved := c.lookUp(old.Image.Size()).resample(c.ctx, textures.Convert[uint16](old.Image), content{isNormal: isNormal})
	picture := new(*old)
	picture.File = nil
	picture.Image = moved
	if _, wasBytes := old.Image.(*textures.Bytes); wasBytes {
		picture.Image = textures.Convert[uint8](moved)
	}
	c.pictures[old] = picture
	return picture
}
