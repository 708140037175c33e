package kit

import (
	"hash/maphash"
	"image"
	"slices"

	"gioui.org/op/clip"
	"gioui.org/op/paint"
)

const (
	// drawCost is how many pixels software OpenGL fills in the time that it takes to begin a draw.
	drawCost = 1500
	// largestPatch, in pixels, keeps small what one changed control paints and uploads again.
	largestPatch = 40_000
)

// batch gathers the hundreds of marks on the panels into a few dozen patches,
// each kept as a picture until a mark in it changes. Gio redraws the whole
// window in every frame, and under software OpenGL that starves the viewport.
type batch struct {
	// closed is set while drawing what floats above the panels.
	closed bool
	marks  []mark
	// plain are the marks that lie under all patches, and are cheaper as fills.
	plain   []mark
	patches []image.Rectangle
	// above is where Gio draws for itself, over the patches.
	above    []image.Rectangle
	pictures cache[uint64, paint.ImageOp]
}

func (b *batch) begin() {
	b.closed = false
	b.marks = b.marks[:0]
	b.plain = b.plain[:0]
	b.patches = b.patches[:0]
	b.above = b.above[:0]
}

// take reports whether the mark will be drawn in a patch. If not, the caller draws it.
func (b *batch) take(m mark) bool {
	if b.closed || slices.ContainsFunc(b.above, m.shown.Overlaps) {
		b.leave(m.shown)
		return false
	}
	if m.shown.Empty() {
		return true
	}
	b.marks = append(b.marks, m)
	if m.solid() && m.radius == 0 && !slices.ContainsFunc(b.patches, m.shown.Overlaps) {
		b.plain = append(b.plain, m)
	} else {
		b.cover(m.shown)
	}
	return true
}

// leave notes an area that the caller draws, so that later marks there stay on top of it.
func (b *batch) leave(area image.Rectangle) {
	if !b.closed {
		b.above = append(b.above, area)
	}
}

// cover grows the patch that wastes least to hold an area, unless a new one is cheaper.
func (b *batch) cover(r image.Rectangle) {
	best, least := -1, area(r)+drawCost
	for i, patch := range b.patches {
		grown := area(patch.Union(r))
		if extra := grown - area(patch); extra == 0 || extra < least && grown <= largestPatch {
			best, least = i, extra
		}
	}
	if best < 0 {
		b.patches = append(b.patches, r)
	} else {
		b.patches[best] = b.patches[best].Union(r)
	}
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

func (b *batch) draw(window Box) {
	for _, m := range b.plain {
		paint.FillShape(window.Gtx.Ops, m.color, clip.Rect(m.shown).Op())
	}
	var within []mark
	for _, patch := range b.patches {
		var hash maphash.Hash
		hash.SetSeed(idSeed)
		maphash.WriteComparable(&hash, patch)
		within = within[:0]
		for i := range b.marks {
			if m := &b.marks[i]; m.shown.Overlaps(patch) {
				within = append(within, *m)
				maphash.WriteComparable(&hash, *m)
			}
		}
		window.At(patch).stretch(b.pictures.get(hash.Sum64(), func() paint.ImageOp { return paint.NewImageOp(flatten(patch, within)) }))
	}
	b.pictures.sweep()
}
