package bake

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
	"patina/textures/mips"
)

// canvas resamples paint by way of a picture whose alpha is the cover.
func (r *resampler) canvas(paint *layers.Canvas, place mgl32.Mat3, channel materials.Channel) *layers.Canvas {
	info := channel.Info()
	read := reader(mips.Chain(pictureOfPaint(paint, info), mips.Rules{}), r.from, place, r.material.Wrap(), r.into)
	if info.Kind == materials.Direction {
		return paintOfPicture(r.draw(reframing(&read)), info)
	}
	return paintOfPicture(r.draw(read.Read), info)
}

// eachOfTile visits the texels of a tile, with their index within it.
func eachOfTile(bounds image.Rectangle, visit func(x, y, i int)) {
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			visit(x, y, (y-bounds.Min.Y)*textures.TileSide+x-bounds.Min.X)
		}
	}
}

func pictureOfPaint(paint *layers.Canvas, info *materials.ChannelInfo) *textures.Bytes {
	store := textures.Quantize[uint8]
	if info.Kind == materials.Color {
		store = textures.SRGBByte
	}
	out := textures.New[uint8](paint.Width, paint.Height)
	painted := make([]bool, paint.Width*paint.Height)
	for i, tile := range paint.Tiles {
		if tile != nil {
			eachOfTile(paint.Bounds(i), func(x, y, at int) {
				for c := range tile.Values {
					out.At(x, y)[c] = store(float32(tile.Values[c][at]) / 65535)
				}
				out.At(x, y)[3] = uint8(tile.Cover[at] >> 8)
				painted[y*paint.Width+x] = tile.Cover[at] > 0
			})
		}
	}
	// Values spread beyond the strokes, or filtering would darken their edges.
	textures.Pad(out, painted)
	for i, covered := range painted {
		if !covered {
			out.Pix[4*i+3] = 0
		}
	}
	return out
}

func paintOfPicture(img *textures.Bytes, info *materials.ChannelInfo) *layers.Canvas {
	paint := layers.NewCanvas(img.Size())
	for i := range paint.Tiles {
		tile := &layers.PaintTile{Values: make([]layers.PaintBuffer, info.Components())}
		eachOfTile(paint.Bounds(i), func(x, y, at int) {
			texel := img.At(x, y)
			tile.Cover[at] = uint16(texel[3]) * 257
			if texel[3] > 0 {
				paint.Tiles[i] = tile
			}
			for c := range tile.Values {
				tile.Values[c][at] = uint16(texel[c]) * 257
				if info.Kind == materials.Color {
					tile.Values[c][at] = textures.Quantize[uint16](textures.LinearOfByte[texel[c]])
				}
			}
		})
	}
	return paint
}
