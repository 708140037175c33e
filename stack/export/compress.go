package export

import (
	"context"

	"patina/materials"
	"patina/stack"
	"patina/stack/manifest"
	"patina/textures"
	"patina/textures/dds"
	"patina/textures/dxt"
	"patina/textures/mips"
)

// Formats is how a stack's textures are stored. Forms has a choice of its own: Options.Normals.
type Formats int

// The sets of formats.
const (
	DXT      Formats = iota // each texture's block format in the channel table, or PNG if it has none
	Lossless                // PNG
)

// Compression says how a texture is compressed, or that it ships as a PNG.
func (p *Plan) Compression(t materials.Texture) (o dxt.Options, compressed bool) {
	switch {
	case t == materials.FormsMap && p.Normals == manifest.DXT5nm:
		return dxt.Options{Format: dxt.DXT5nm, Quality: p.Quality}, true
	case t == materials.FormsMap && p.Normals == manifest.BC5:
		return dxt.Options{Format: dxt.BC5, Quality: p.Quality}, true
	case t == materials.FormsMap && p.Normals == manifest.BC7:
		return dxt.Options{Format: dxt.BC7, Quality: p.Quality}, true
	case p.Formats == Lossless:
		return dxt.Options{}, false
	}
	format, compressed := t.BlockFormat()
	if p.BC7 {
		format = dxt.BC7
	}
	return dxt.Options{Format: format, Quality: p.Quality, Dither: p.Dither, Weights: t.BlockWeights()}, compressed
}

// CompressionOf is Compression for a texture's Texels. One value is never dithered,
// since at its small size the grain would show as blotches.
func (p *Plan) CompressionOf(t materials.Texture, texels *textures.Bytes) (o dxt.Options, compressed bool) {
	o, compressed = p.Compression(t)
	o.Dither = o.Dither && textures.Varies(texels) != [4]bool{}
	return o, compressed
}

// Compress makes the mips of a texture's Texels and compresses them all.
func (p *Plan) Compress(ctx context.Context, t materials.Texture, texels *textures.Bytes, progress stack.Progress) (*dds.Texture, error) {
	o, _ := p.CompressionOf(t, texels)
	texture, err := dds.Compress(ctx, mips.Chain(texels, t.MipRules()), o, progress)
	if err != nil {
		return nil, err
	}
	texture.SRGB = t.IsSRGB()
	return texture, nil
}
