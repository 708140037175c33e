package kit

import (
	"image"
	"math"
	"strings"
	"unicode"

	"eliasnaur.com/font/roboto/robotoregular"
	"gioui.org/font/opentype"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/text"
	"golang.org/x/image/math/fixed"
)

// foreign reports whether a run has letters that the embedded font lacks, as a file's name may.
// Gio shapes and draws those, from the system's fonts.
func (k *rasterCache) foreign(r run) bool {
	return strings.ContainsFunc(r.text, func(letter rune) bool {
		if letter <= unicode.MaxLatin1 {
			return false
		}
		_, has := k.face(r.faceKey).GlyphAdvance(letter)
		return !has
	})
}

// shaper reads the system's fonts only once a run needs them, since that is slow.
func (k *rasterCache) shaper(r run) *text.Shaper {
	foreign := k.foreign(r)
	if k.shapers[foreign] == nil {
		faces, _ := opentype.ParseCollection(robotoregular.TTF) // embedded
		options := []text.ShaperOption{text.WithCollection(faces)}
		if !foreign {
			options = append(options, text.NoSystemFonts())
		}
		if k.shapers == nil {
			k.shapers = map[bool]*text.Shaper{}
		}
		k.shapers[foreign] = text.NewShaper(options...)
	}
	return k.shapers[foreign]
}

func (k *rasterCache) shape(r run) (glyphs []text.Glyph, width int) {
	shaper := k.shaper(r)
	shaper.LayoutString(text.Parameters{PxPerEm: fixed.I(r.pixels), MaxWidth: math.MaxInt16, MaxLines: 1}, r.text)
	for glyph, ok := shaper.NextGlyph(); ok; glyph, ok = shaper.NextGlyph() {
		glyphs = append(glyphs, glyph)
		width = max(width, (glyph.X + glyph.Advance).Ceil())
	}
	return glyphs, width
}

// drawShaped draws a run from a point on its baseline.
func (b Box) drawShaped(r run, s Style, from image.Point) {
	b.batch.leave(b.Rect)
	glyphs, _ := b.rasters.shape(r)
	defer op.Offset(from.Add(image.Pt(glyphs[0].X.Round(), 0))).Push(b.Gtx.Ops).Pop()
	paint.FillShape(b.Gtx.Ops, b.faded(s.Color), clip.Outline{Path: b.rasters.shaper(r).Shape(glyphs)}.Op())
}
