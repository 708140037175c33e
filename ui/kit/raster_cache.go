package kit

import (
	"image"
	"image/color"
	"image/draw"
	"strings"

	"eliasnaur.com/font/roboto/robotomedium"
	"eliasnaur.com/font/roboto/robotoregular"
	"gioui.org/op/paint"
	"gioui.org/text"
	"golang.org/x/exp/shiny/iconvg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// rasterCache keeps text and icons as small images. Gio would fill their outlines
// anew in every frame, which is most of a frame under software OpenGL.
type rasterCache struct {
	faces    map[faceKey]font.Face
	widths   cache[run, int]
	pictures cache[any, picture]
	// pixels are those of the pictures asked for in this frame, which an op does not give back.
	pixels map[paint.ImageOp]*image.RGBA
	// shapers are the one with the system's fonts, and the one without.
	shapers map[bool]*text.Shaper
}

type picture struct {
	op     paint.ImageOp
	pixels *image.RGBA
}

type faceKey struct {
	pixels int
	bold   bool
}

type run struct {
	faceKey
	text string
}

// baseline centres the capitals, which are 0.71 em high, in a height.
func (r run) baseline(height int) int { return (height + r.pixels*71/100 + 1) / 2 }

func (k *rasterCache) sweep() {
	k.widths.sweep()
	k.pictures.sweep()
	clear(k.pixels)
}

func (k *rasterCache) picture(key any, build func() image.Image) paint.ImageOp {
	p := k.pictures.get(key, func() picture {
		img := build()
		pixels, _ := img.(*image.RGBA)
		return picture{paint.NewImageOp(img), pixels}
	})
	if k.pixels == nil {
		k.pixels = map[paint.ImageOp]*image.RGBA{}
	}
	k.pixels[p.op] = p.pixels
	return p.op
}

func (k *rasterCache) face(key faceKey) font.Face {
	if k.faces[key] == nil {
		// The fonts are embedded, so neither call can fail.
		parsed, _ := opentype.Parse(either(key.bold, robotomedium.TTF, robotoregular.TTF))
		face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(key.pixels), DPI: 72})
		if k.faces == nil {
			k.faces = map[faceKey]font.Face{}
		}
		k.faces[key] = kernedFace{face, parsed, fixed.I(key.pixels)}
	}
	return k.faces[key]
}

// kernedFace kerns at the face's own size, which opentype.Face does not.
type kernedFace struct {
	font.Face
	font *opentype.Font
	size fixed.Int26_6
}

func (f kernedFace) Kern(left, right rune) fixed.Int26_6 {
	a, _ := f.font.GlyphIndex(nil, left)
	b, _ := f.font.GlyphIndex(nil, right)
	kern, _ := f.font.Kern(nil, a, b, f.size, font.HintingNone) // most pairs have none
	return kern
}

func (k *rasterCache) width(r run) int {
	return k.widths.get(r, func() int {
		if k.foreign(r) {
			_, width := k.shape(r)
			return width
		}
		return font.MeasureString(k.face(r.faceKey), r.text).Ceil()
	})
}

// fit shortens a run to a width, with an ellipsis.
func (k *rasterCache) fit(r run, width int) run {
	letters := []rune(r.text)
	for len(letters) > 0 && k.width(r) > width {
		letters = letters[:min(len(letters)-1, len(letters)*width/k.width(r)+1)]
		r.text = strings.TrimRight(string(letters), " ") + "…"
	}
	return r
}

func (k *rasterCache) rasterize(r run, c color.NRGBA) paint.ImageOp {
	return k.picture([2]any{r, c}, func() image.Image {
		height := 2 * (r.pixels*2/3 + 1)
		img := image.NewRGBA(image.Rect(0, 0, k.width(r)+1, height))
		pen := font.Drawer{Dst: img, Src: image.NewUniform(c), Face: k.face(r.faceKey), Dot: fixed.P(0, r.baseline(height))}
		pen.DrawString(r.text)
		return img
	})
}

// Icon draws one of golang.org/x/exp/shiny/materialdesign/icons in the middle of the box.
func (b Box) Icon(icon []byte, c color.NRGBA) {
	if len(icon) == 0 || !b.Visible() {
		return
	}
	at := b.Centered(iconDp, iconDp)
	c = b.faded(c)
	at.Image(b.Picture([3]any{&icon[0], at.Rect.Dx(), c}, func() image.Image {
		img := image.NewRGBA(image.Rectangle{Max: at.Rect.Size()})
		palette := iconvg.DefaultPalette
		palette[0] = color.RGBAModel.Convert(c).(color.RGBA)
		var rasterizer iconvg.Rasterizer
		rasterizer.SetDstImage(img, img.Bounds(), draw.Src)
		_ = iconvg.Decode(&rasterizer, icon, &iconvg.DecodeOptions{Palette: &palette}) // icons are embedded
		return img
	}))
}
