// Package lettering draws words as a picture, in any installed font and any script.
package lettering

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
	"golang.org/x/text/unicode/bidi"

	"patina/textures"
)

// MaxLetters is the most that one picture may hold.
const MaxLetters = 1000

// Lengths here are in ems, with Y down from the baseline.
const (
	lineHeight = 1.15
	// ascent and margin leave room for accents and for letters that lean out of their place.
	ascent, margin = 0.92, 0.12
	bridgeWidth    = 0.07

	texelsPerEm, mostTexels = 256, 4096
	// shapingSize is large, since shaping rounds to 64ths.
	shapingSize = 1024
)

// Text is words, and how to draw them.
type Text struct {
	// Words may have several lines, which are centred.
	Words string `json:"words"`
	// Font is one of Fonts. Empty is the built-in one.
	Font string `json:"font,omitempty"`
	// Stencil cuts bridges through closed letters, as a stencil needs to hold together.
	Stencil bool `json:"stencil,omitzero"`
}

// Height is that of the text's picture, in ems.
func (t Text) Height() float32 { return lineHeight*float32(1+strings.Count(t.Words, "\n")) + 2*margin }

// Draw returns a white picture whose alpha is the lettering.
func (t Text) Draw() (*textures.Bytes, error) {
	if utf8.RuneCountInString(t.Words) > MaxLetters {
		return nil, fmt.Errorf("the text is longer than the limit of %d letters", MaxLetters)
	}
	fonts, err := openFaces(cmp.Or(t.Font, BuiltinFont))
	if err != nil {
		return nil, err
	}
	var lines []line
	var widest float32
	for words := range strings.SplitSeq(t.Words, "\n") {
		lines = append(lines, shape(words, fonts))
		widest = max(widest, lines[len(lines)-1].width)
	}
	width := widest + 2*margin
	scale := min(texelsPerEm, mostTexels/max(width, t.Height()))
	size := image.Pt(max(int(width*scale), 1), max(int(t.Height()*scale), 1))

	letters, bridges := newPen(size, scale), newPen(size, scale)
	for i, l := range lines {
		left, baseline := (width-l.width)/2, margin+ascent+lineHeight*float32(i)
		for _, g := range l.glyphs {
			letters.outline(g, left, baseline)
			if t.Stencil {
				bridges.bridges(g, left, baseline)
			}
		}
	}
	picture := textures.Solid(size.X, size.Y, [4]uint8{255, 255, 255, 0})
	cut := bridges.cover()
	for i, cover := range letters.cover() {
		picture.Pix[4*i+3] = uint8(int(cover) * int(255-cut[i]) / 255)
	}
	return picture, nil
}

// glyph is an outline, placed along its line.
type glyph []opentype.Segment

type line struct {
	glyphs []glyph
	width  float32
}

func shape(words string, fonts *faces) (l line) {
	text := []rune(words)
	input := shaping.Input{Text: text, RunEnd: len(text), Direction: directionOf(words), Size: fixed.I(shapingSize)}
	var shaper shaping.HarfbuzzShaper
	var runs []shaping.Output
	for _, run := range new(shaping.Segmenter).Split(input, fonts) {
		if run.RunEnd > run.RunStart {
			runs = append(runs, shaper.Shape(run))
		}
	}
	// Wrapping to an endless width only puts the runs of each direction in order.
	wrapped, _ := new(shaping.LineWrapper).WrapParagraphF(
		shaping.WrapConfig{Direction: input.Direction}, math.MaxInt32, text, shaping.NewSliceIterator(runs))
	runs = slices.Concat(wrapped...)
	slices.SortFunc(runs, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })

	ems := func(v fixed.Int26_6) float32 { return float32(v) / 64 / shapingSize }
	for _, run := range runs {
		for _, g := range run.Glyphs {
			l.glyphs = append(l.glyphs, outlineOf(run.Face, g.GlyphID, l.width+ems(g.XOffset), -ems(g.YOffset)))
			l.width += ems(g.Advance)
		}
	}
	return l
}

// directionOf is that of the first letter which has one.
func directionOf(words string) di.Direction {
	for _, letter := range words {
		switch properties, _ := bidi.LookupRune(letter); properties.Class() {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		}
	}
	return di.DirectionLTR
}

func outlineOf(face *font.Face, id font.GID, x, y float32) glyph {
	outline, _ := face.GlyphDataOutline(id)
	g := glyph(slices.Clone(outline.Segments))
	perUnit := 1 / float32(face.Upem())
	for i := range g {
		for n, at := range g[i].Args {
			g[i].Args[n] = opentype.SegmentPoint{X: x + at.X*perUnit, Y: y - at.Y*perUnit}
		}
	}
	return g
}

// box bounds one closed contour of a glyph.
type box struct{ left, top, right, bottom float32 }

func (g glyph) contours() (boxes []box) {
	for _, segment := range g {
		for _, at := range segment.ArgsSlice() {
			if segment.Op == opentype.SegmentOpMoveTo {
				boxes = append(boxes, box{at.X, at.Y, at.X, at.Y})
			}
			b := &boxes[len(boxes)-1]
			*b = box{min(b.left, at.X), min(b.top, at.Y), max(b.right, at.X), max(b.bottom, at.Y)}
		}
	}
	return boxes
}

func (b box) holds(inner box) bool {
	return b.left < inner.left && b.right > inner.right && b.top < inner.top && b.bottom > inner.bottom
}

// pen fills shapes whose lengths are in ems.
type pen struct {
	*vector.Rasterizer
	scale float32
}

func newPen(size image.Point, scale float32) pen {
	return pen{vector.NewRasterizer(size.X, size.Y), scale}
}

func (p pen) outline(g glyph, left, baseline float32) {
	for _, segment := range g {
		var x, y [3]float32
		for n, at := range segment.ArgsSlice() {
			x[n], y[n] = (left+at.X)*p.scale, (baseline+at.Y)*p.scale
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			p.ClosePath()
			p.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			p.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			p.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			p.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	p.ClosePath()
}

// bridges draws an upright strip through each hole of a glyph. In a letter with a stem, such as D, it runs beside the stem.
func (p pen) bridges(g glyph, left, baseline float32) {
	contours := g.contours()
	for _, outer := range contours {
		for _, hole := range contours {
			if !outer.holds(hole) {
				continue
			}
			x := (hole.left + hole.right - bridgeWidth) / 2
			if g.hasStemAt(hole) {
				x = hole.left
			}
			from, to := (left+x)*p.scale, (left+x+bridgeWidth)*p.scale
			top, bottom := (baseline+outer.top)*p.scale-1, (baseline+outer.bottom)*p.scale+1
			p.MoveTo(from, top)
			p.LineTo(to, top)
			p.LineTo(to, bottom)
			p.LineTo(from, bottom)
			p.ClosePath()
		}
	}
}

// hasStemAt reports whether a hole's left side is straight, so that it has a corner at the top left of its box.
func (g glyph) hasStemAt(hole box) bool {
	return slices.ContainsFunc(g, func(s opentype.Segment) bool {
		end := s.ArgsSlice()[len(s.ArgsSlice())-1]
		return end.X == hole.left && end.Y == hole.top
	})
}

func (p pen) cover() []uint8 {
	alpha := image.NewAlpha(p.Bounds())
	p.Draw(alpha, alpha.Rect, image.Opaque, image.Point{})
	return alpha.Pix
}
