package dxt

import (
	"context"
	"fmt"
	"image"
	"sync/atomic"

	"patina/textures"
)

// Options say what to encode and how well.
type Options struct {
	Format  Format
	Quality Quality
	// Weights are the relative costs of squared error in red, green and blue,
	// which share one set of indices. All zero means equal. A weight under
	// 1/128 of the largest counts as that. In BC7 alpha may share them too, and weighs as the largest.
	Weights [3]float32
	// Dither diffuses the colour error, so that gradients keep their local mean.
	// It searches at Normal or better. BC7 has no need of it, and takes no notice.
	Dither bool
}

// ColorWeights suit sRGB colour. They win most of the perceived (Oklab) error
// that luma weights would, at a fifth of the cost in plain RGB error.
var ColorWeights = [3]float32{3, 4, 2}

// Encode compresses src on all cores, and returns its blocks by rows from the
// top left. progress, which may be nil, is called on any goroutine.
func Encode(ctx context.Context, src *textures.Bytes, o Options, progress func(done float32)) ([]byte, error) {
	if !o.Format.encodable() {
		return nil, fmt.Errorf("%v can be read but not written", o.Format)
	}
	dst := make([]byte, o.Format.Size(src.Width, src.Height))
	return dst, newEncoder(o, kernelSets[0]).encodeImage(ctx, dst, src, progress)
}

// EncodeTile compresses one tile of src, as textures.Grid bounds it, on the
// calling goroutine. The blocks are those that Encode gives for that part of
// the whole. The format must be one that can be encoded.
func EncodeTile(src *textures.Bytes, tile image.Rectangle, o Options) []byte {
	dst := make([]byte, o.Format.Size(tile.Dx(), tile.Dy()))
	newEncoder(o, kernelSets[0]).encode(region{
		pix: src.Pix[4*(tile.Min.Y*src.Width+tile.Min.X):], stride: 4 * src.Width, width: tile.Dx(), height: tile.Dy(),
		dst: dst, dstStride: o.Format.Size(tile.Dx(), 1), blockBytes: o.Format.blockBytes(),
	})
	return dst
}

type encoder struct {
	Options
	kernels kernels
	weights rgb
}

func newEncoder(o Options, k kernels) *encoder {
	o.Dither = o.Dither && o.Format != BC7
	if o.Dither && o.Quality == Fast {
		o.Quality = Normal // Fast gives smooth blocks one colour, which leaves nothing to dither between
	}
	return &encoder{o, k, integerWeights(o.Weights)}
}

// maxWeight keeps a weight times a palette step within 16 bits.
const maxWeight = 128

func integerWeights(weights [3]float32) rgb {
	scaled := rgb{maxWeight, maxWeight, maxWeight}
	if largest := max(weights[0], weights[1], weights[2]); largest > 0 {
		for c, w := range weights {
			scaled[c] = max(1, round(textures.Saturate(w/largest)*maxWeight))
		}
	}
	return scaled
}

func (e *encoder) encodeImage(ctx context.Context, dst []byte, src *textures.Bytes, progress func(float32)) error {
	whole := region{
		pix: src.Pix, stride: 4 * src.Width, width: src.Width, height: src.Height,
		dst: dst, dstStride: e.Format.Size(src.Width, 1), blockBytes: e.Format.blockBytes(),
	}
	rows := 16 // few enough to stay in the cache between a block's two halves
	if e.Dither {
		rows = textures.TileSide
	}
	bands := (src.Height + rows - 1) / rows
	var done atomic.Int32
	textures.Parallel(bands, func(i int) {
		if ctx.Err() != nil {
			return
		}
		e.encode(whole.part(0, i*rows, src.Width, rows))
		if progress != nil {
			progress(float32(done.Add(1)) / float32(bands))
		}
	})
	return ctx.Err()
}

const red, green, blue, alpha = 0, 1, 2, 3

func (e *encoder) encode(r region) {
	if e.Format == DXT5nm || r.width%4 != 0 || r.height%4 != 0 {
		r = r.padded()
	}
	switch e.Format {
	case DXT1:
		e.encodeColor(r)
	case DXT3:
		encodeExplicitAlpha(r)
		e.encodeColor(r.secondHalf())
	case DXT5nm:
		swizzleNormals(r.pix)
		fallthrough
	case DXT5:
		e.encodeChannel(r, alpha)
		e.encodeColor(r.secondHalf())
	case BC4:
		e.encodeChannel(r, red)
	case BC5:
		e.encodeChannel(r, red)
		e.encodeChannel(r.secondHalf(), green)
	case BC7:
		e.encodeBC7(r)
	}
}

// swizzleNormals fills red and blue with 255, since some shaders read x as red times alpha.
func swizzleNormals(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		pix[red], pix[blue], pix[alpha] = 255, 255, pix[red]
	}
}

func (e *encoder) encodeColor(r region) {
	e.fitColor(r)
	if e.Dither {
		e.dither(r)
	}
}

func (e *encoder) fitColor(r region) {
	j := job{mask: 0xffffff, weights: e.weights, color: &colorPlans[e.Quality]}
	kernel := e.kernels.searchColor
	if e.Quality == Fast {
		kernel = e.kernels.fastColor
	}
	j.run(r, &e.kernels, kernel, solidColors().block)
}

func (e *encoder) encodeChannel(r region, channel int) {
	j := job{mask: 0xff << (8 * channel), channel: channel, ramp: &rampPlans[e.Quality]}
	kernel := e.kernels.searchRamp
	if e.Quality == Fast {
		kernel = e.kernels.fastRamp
	}
	bothEnds := func(texel uint32) uint64 { return uint64(texel>>(8*channel)) * 0x0101 }
	j.run(r, &e.kernels, kernel, bothEnds)
}

func encodeExplicitAlpha(r region) {
	for y := 0; y < r.height; y++ {
		row, dst := r.pix[y*r.stride:][:4*r.width], r.dst[y/4*r.dstStride+y%4*2:]
		for x := 0; len(row) >= 16; x, row = x+r.blockBytes, row[16:] {
			dst[x], dst[x+1] = nibble(row[3])|nibble(row[7])<<4, nibble(row[11])|nibble(row[15])<<4
		}
	}
}

func nibble(v uint8) uint8 { return uint8((uint32(v)*15 + 135) >> 8) } // v/17, rounded
