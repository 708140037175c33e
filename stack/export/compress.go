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

// blockFormats leaves out forms and relief, whose normals DXT's colour block would ruin.
var blockFormats = map[materials.Texture]dxt.Format{
	materials.AlbedoMap: dxt.DXT5,
	materials.OpticsMap: dxt.DXT5,
	materials.LightMap:  dxt.DXT5,
	materials.ZonesMap:  dxt.DXT3,
	materials.ColorMap:  dxt.DXT1,
}

// blockWeights are equal where they are left out. Those of optics and zones are
// each channel's effect on the shaded picture, from the viewport's
// BenchmarkSensitivity. DetailMod has next to none at the usual detail gain, so
// it gets a floor for materials that turn that up.
var blockWeights = map[materials.Texture][3]float32{
	materials.AlbedoMap: dxt.ColorWeights,
	materials.LightMap:  dxt.ColorWeights,
	materials.OpticsMap: {69, 2, 13},
	materials.ZonesMap:  {62, 176, 3},
}

// Compression says how a texture is compressed, or that it ships as a PNG.
func (p *Plan) Compression(t materials.Texture) (o dxt.Options, compressed bool) {
	o = dxt.Options{Quality: p.Quality}
	switch {
	case t == materials.FormsMap && p.Normals == manifest.DXT5nm:
		o.Format = dxt.DXT5nm
	case t == materials.FormsMap && p.Normals == manifest.BC5:
		o.Format = dxt.BC5
	default:
		o.Format, compressed = blockFormats[t]
		o.Dither, o.Weights = p.Dither, blockWeights[t]
		return o, compressed && p.target.Compressed
	}
	return o, true
}

// Compress makes the mips of a texture's Texels and compresses them all.
func (p *Plan) Compress(ctx context.Context, t materials.Texture, texels *textures.Bytes, progress stack.Progress) (*dds.Texture, error) {
	o, _ := p.Compression(t)
	return dds.Compress(ctx, mips.Chain(texels, t.MipRules()), o, progress)
}
