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

// resampler moves a material's layers from the material UVs of one model to a
// layout, so that they look the same there with no tiling. Each picture, pattern
// and canvas is redrawn, and all else about a layer stays as it is.
type resampler struct {
	ctx      context.Context
	from     *assets.Model
	material *stack.Material
	into     *raster.Layout
	padding  textures.Padding
	// resampled lets sources that shared a picture share the new one.
	resampled map[resampleKey]*layers.Picture
	// onFormerUVs says that the UVs which are read are about to become the parts' former ones.
	onFormerUVs bool
	// advance is called after each source.
	advance func()
}

type resampleKey struct {
	picture *layers.Picture
	pattern noise.Pattern
	place   mgl32.Mat3
}

// resampleLayers returns a material's layers, redrawn for a layout.
func resampleLayers(
	ctx context.Context, from *assets.Model, parts []int, m *stack.Material, into *raster.Layout, progress stack.Progress,
) ([]layers.Layer, error) {
	r := &resampler{
		ctx:       ctx,
		from:      from,
		material:  m,
		into:      into,
		padding:   textures.NewPadding(into.Width, into.Height, into.Coverage(), textures.Everywhere),
		resampled: map[resampleKey]*layers.Picture{},
	}
	r.onFormerUVs = from.Parts[parts[0]].FormerUVs == nil
	count := len(slices.Collect(layers.Sources(m.Layers)))
	done := 0
	r.advance = func() {
		done++
		progress.Report(float32(done) / float32(count))
	}
	list := layers.Clone(m.Layers)
	r.layers(list, mgl32.Ident3())
	return list, ctx.Err()
}

func reader(chain []*textures.Bytes, from *assets.Model, place mgl32.Mat3, wrap [2]bool, into *raster.Layout) raster.Reader {
	return raster.Reader{Chain: chain, Model: from, Set: int(materials.MaterialUV), Place: place, Wrap: wrap, Into: into}
}

// layers resamples a list in place. Outer is the tiling of the layers that it lies within.
func (r *resampler) layers(list []layers.Layer, outer mgl32.Mat3) {
	// tilings holds that of the open folder at each depth, since a folder comes above its contents.
	tilings := []mgl32.Mat3{outer}
	for i := range slices.Backward(list) {
		l := &list[i]
		tilings = tilings[:min(l.Depth+1, len(tilings))]
		outer := tilings[len(tilings)-1]
		inner := l.Tiling.Matrix().Mul3(outer)
		// A mask is tiled as the relief is, unless its layer reaches some other texture.
		masksLike := materials.ReliefHeight
		if l.Folder {
			tilings = append(tilings, inner)
			masksLike = materials.Purity
		}
		for _, channel := range slices.Sorted(maps.Keys(l.Channels)) {
			l.Channels[channel] = r.source(l.Channels[channel], channel, inner)
			if channel.Info().Texture != materials.ReliefMap {
				masksLike = materials.Purity
			}
		}
		for m := range l.Masks {
			l.Masks[m].Source = r.source(l.Masks[m].Source, masksLike, outer)
		}
		r.layers(l.Sublayers, inner)
		l.Tiling = materials.Transform{}
	}
}

func (r *resampler) source(s layers.Source, channel materials.Channel, outer mgl32.Mat3) layers.Source {
	defer r.advance()
	tiling := r.material.TilingOf(channel.Info().Texture).Matrix()
	key := resampleKey{s.Picture, s.Pattern, s.Tiling.Matrix().Mul3(outer).Mul3(tiling)}
	switch {
	case r.ctx.Err() != nil:
	case s.Kind() == layers.FromPaint:
		s.Paint = r.canvas(s.Paint, tiling, channel)
	case !s.IsTiled():
		// Flat values and baked maps do not depend on the UVs.
	case channel.Info().Kind == materials.Direction:
		s = s.WithRedrawn(r.redraw(s, channel, key.place), channel)
	case s.IsTriplanar():
		// This follows positions, which stay as they are.
	default:
		if r.resampled[key] == nil {
			r.resampled[key] = r.redraw(s, channel, key.place)
		}
		s = s.WithRedrawn(r.resampled[key], channel)
	}
	return s
}

// redraw draws a picture or a pattern on the layout. A picture goes on following its file.
func (r *resampler) redraw(s layers.Source, channel materials.Channel, place mgl32.Mat3) (made *layers.Picture) {
	if channel.Info().Kind == materials.Direction {
		made = r.normals(s, place)
	} else {
		made = r.picture(s, channel, place)
	}
	if made != nil && s.Picture != nil && s.Picture.Redrawn == nil {
		made.MarkRedrawn(s, layers.Redrawn{Channel: channel, Place: place, Clamp: r.material.Clamp, OnFormerUVs: r.onFormerUVs})
	}
	return made
}

func (r *resampler) picture(s layers.Source, channel materials.Channel, place mgl32.Mat3) *layers.Picture {
	var img textures.Image
	var rules mips.Rules
	if s.Picture == nil {
		img = s.Pattern.Render(r.material.Width, r.material.Height)
	} else {
		img = s.Picture.Image
	}
	if s.Picture != nil && channel.Info().Kind == materials.Color {
		rules = mips.Rules{mips.Light, mips.Light, mips.Light}
		if light, linear := img.(*textures.Floats); linear && s.Component == layers.Whole && s.Codes == nil {
			img = textures.SRGBOf(light)
		}
	}
	read := reader(mips.Chain(textures.Convert[uint8](img), rules), r.from, place, r.material.Wrap(), r.into)
	return &layers.Picture{Name: nameOf(s), Image: r.draw(read.Read)}
}

func nameOf(s layers.Source) string {
	if s.Picture != nil {
		return s.Picture.Name + " (unique)"
	}
	return s.Pattern.Kind + " (unique)"
}

// normals has the compositor make a plain normal map of a source, whatever its
// encoding, since only such a map can be turned to the new tangents.
func (r *resampler) normals(s layers.Source, place mgl32.Mat3) *layers.Picture {
	alone := stack.Material{Sheet: stack.Sheet{Width: r.material.Width, Height: r.material.Height}}
	alone.Clamp = r.material.Clamp
	if s.Picture != nil {
		alone.Width, alone.Height = s.Picture.Image.Size()
	}
	s.Tiling = materials.Transform{}
	s.Shift = layers.Value{}
	alone.Layers = []layers.Layer{layers.New("", layers.Channels{materials.ReliefNormal: s})}
	made, err := composite.OfSheet(r.ctx, &stack.Document{Materials: []stack.Material{alone}}, stack.MaterialID(0))
	if err != nil {
		return nil
	}
	read := reader(mips.Chain(made[materials.ReliefMap].Join(), materials.ReliefMap.MipRules()), r.from, place, r.material.Wrap(), r.into)
	return &layers.Picture{Name: nameOf(s), Image: r.draw(reframing(&read))}
}

// reframing reads normals from red and green, and stores them in the new frame. Alpha is kept.
func reframing(read *raster.Reader) func(*raster.Run) {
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

func (r *resampler) draw(shade func(*raster.Run)) *textures.Bytes {
	out := r.into.Draw(r.ctx, shade)
	textures.ApplyPadding(out, r.padding)
	return out
}
