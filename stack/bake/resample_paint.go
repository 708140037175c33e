package bake

import (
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

func pictureOfPaint(paint *layers.Canvas, info *materials.ChannelInfo) *textures.Bytes {
	store := textures.Quantize[uint8]
	if info.Kind == materials.Color {
		store = textures.SRGBByte
	}
	words := paint.Words()
	out := textures.New[uint8](paint.Width, paint.Height)
	painted := make([]bool, paint.Width*paint.Height)
	for i := range painted {
		painted[i] = words.Pix[4*i+3] > 0
		for c := 0; painted[i] && c < 3; c++ {
			out.Pix[4*i+c] = store(float32(words.Pix[4*i+c]) / 65535)
		}
	}
	// Values spread beyond the strokes, or filtering would darken their edges.
	textures.Pad(out, painted)
	for i := range painted {
		out.Pix[4*i+3] = uint8(words.Pix[4*i+3] >> 8)
	}
	return out
}

func paintOfPicture(img *textures.Bytes, info *materials.ChannelInfo) *layers.Canvas {
	words := textures.Convert[uint16](img)
	if info.Kind == materials.Color {
		for i, stored := range img.Pix {
			if isCover := i%4 == 3; !isCover {
				words.Pix[i] = textures.Quantize[uint16](textures.LinearOfByte[stored])
			}
		}
	}
	return layers.CanvasOf(words, info.Components())
}
