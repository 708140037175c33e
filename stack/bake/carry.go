package bake

import (
	"context"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/textures"
	"patina/textures/mips"
	"patina/textures/noise"
)

// carrier moves a material's layers from the material UVs of one model to a
// layout, so that they look the same there with no tiling. Each picture, pattern
// and canvas is redrawn, and all else about a layer stays as it is.
type carrier struct {
	ctx      context.Context
	from     *assets.Model
	material *stack.Material
	into     *raster.Layout
	padding  textures.Padding
	// carried lets sources that shared a picture share the new one.
	carried map[carriedKey]*layers.Picture
	// advance is called after each source.
	advance func()
}

type carriedKey struct {
	picture *layers.Picture
	pattern noise.Pattern
	place   mgl32.Mat3
}

func carry(ctx context.Context, from *assets.Model, m *stack.Material, into *raster.Layout, progress stack.Progress) ([]layers.Layer, error) {
	c := &carrier{ctx, from, m, into, textures.NewPadding(into.Width, into.Height, into.Coverage(), textures.Everywhere), map[carriedKey]*layers.Picture{}, nil}
	count, done := len(slices.Collect(layers.Sources(m.Layers))), 0
	c.advance = func() {
		done++
		progress.Report(float32(done) / float32(count))
	}
	list := layers.Clone(m.Layers)
	c.layers(list, mgl32.Ident3())
	return list, ctx.Err()
}

func reader(chain []*textures.Bytes, from *assets.Model, place mgl32.Mat3, wrap [2]bool, into *raster.Layout) raster.Reader {
	return raster.Reader{Chain: chain, Model: from, Set: int(materials.MaterialUV), Place: place, Wrap: wrap, Into: into}
}

// layers carries a list in place. Outer is the tiling of the layers that it lies within.
func (c *carrier) layers(list []layers.Layer, outer mgl32.Mat3) {
	for i := range list {
		l := &list[i]
		inner, masksLike := l.Tiling.Matrix().Mul3(outer), materials.ReliefHeight
		for _, channel := range slices.Sorted(maps.Keys(l.Channels)) {
			l.Channels[channel] = c.source(l.Channels[channel], channel, inner)
			if channel.Info().Texture != materials.ReliefMap {
				masksLike = materials.Purity
			}
		}
		for m := range l.Masks {
			l.Masks[m].Source = c.source(l.Masks[m].Source, masksLike, outer)
		}
		c.layers(l.Sublayers, inner)
		l.Tiling = materials.Transform{}
	}
}

func (c *carrier) source(s layers.Source, channel materials.Channel, outer mgl32.Mat3) layers.Source {
	defer c.advance()
	tiling := c.material.TilingOf(channel.Info().Texture).Matrix()
	key := carriedKey{s.Picture, s.Pattern, s.Tiling.Matrix().Mul3(outer).Mul3(tiling)}
	switch {
	case c.ctx.Err() != nil:
	case s.Kind() == layers.FromPaint:
		s.Paint = c.canvas(s.Paint, tiling, channel)
	case !s.IsTiled():
	case channel.Info().Kind == materials.Direction:
		s = layers.Source{Picture: c.normals(s, key.place), Shift: s.Shift}
	case s.IsTriplanar():
	default:
		if c.carried[key] == nil {
			c.carried[key] = c.picture(s, channel, key.place)
		}
		s.Picture, s.Pattern, s.Tiling = c.carried[key], noise.Pattern{}, materials.Transform{}
	}
	return s
}

func (c *carrier) picture(s layers.Source, channel materials.Channel, place mgl32.Mat3) *layers.Picture {
	var img textures.Image
	var rules mips.Rules
	if s.Picture == nil {
		img = s.Pattern.Render(c.material.Width, c.material.Height)
	} else if img = s.Picture.Image; channel.Info().Kind == materials.Color {
		rules = mips.Rules{mips.Light, mips.Light, mips.Light}
		if light, linear := img.(*textures.Floats); linear && s.Component == layers.Whole && s.Codes == nil {
			img = textures.SRGBOf(light)
		}
	}
	read := reader(mips.Chain(textures.Convert[uint8](img), rules), c.from, place, c.material.Wrap(), c.into)
	return &layers.Picture{Name: nameOf(s), Image: c.draw(read.Read)}
}

func nameOf(s layers.Source) string {
	if s.Picture != nil {
		return s.Picture.Name + " (unique)"
	}
	return s.Pattern.Kind + " (unique)"
}

// normals has the compositor make a plain normal map of a source, whatever its
// encoding, since only such a map can be turned to the new tangents.
func (c *carrier) normals(s layers.Source, place mgl32.Mat3) *layers.Picture {
	alone := stack.Material{Sheet: stack.Sheet{Width: c.material.Width, Height: c.material.Height}}
	if alone.Clamp = c.material.Clamp; s.Picture != nil {
		alone.Width, alone.Height = s.Picture.Image.Size()
	}
	s.Tiling, s.Shift = materials.Transform{}, layers.Value{}
	alone.Layers = []layers.Layer{layers.New("", layers.Channels{materials.ReliefNormal: s})}
	made, err := composite.OfSheet(c.ctx, &stack.Document{Materials: []stack.Material{alone}}, stack.MaterialID(0))
	if err != nil {
		return nil
	}
	read := reader(mips.Chain(made[materials.ReliefMap].Join(), materials.ReliefMap.MipRules()), c.from, place, c.material.Wrap(), c.into)
	return &layers.Picture{Name: nameOf(s), Image: c.draw(turning(&read))}
}

// turning reads normals from red and green, and stores them in the new frame. Alpha is kept.
func turning(read *raster.Reader) func(*raster.Run) {
	return func(run *raster.Run) {
		read.Read(run)
		for i := range run.Colors {
			run.Colors[i].Unpack()
		}
		read.Turn(run)
		for i := range run.Colors {
			n := &run.Colors[i]
			n[0], n[1], n[2] = textures.Normal{X: n[0], Y: n[1], Z: n[2]}.Encode()
		}
	}
}

func (c *carrier) draw(shade func(*raster.Run)) *textures.Bytes {
	out := c.into.Draw(c.ctx, shade)
	textures.ApplyPadding(out, c.padding)
	return out
}
