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

// still gathers the hundreds of marks on the panels into a few dozen patches,
// each kept as a picture until a mark in it changes. Gio redraws the whole
// window in every frame, and under software OpenGL that starves the viewport.
type still struct {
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

func (s *still) begin() {
	s.closed, s.marks, s.plain, s.patches, s.above = false, s.marks[:0], s.plain[:0], s.patches[:0], s.above[:0]
}

// take reports whether the mark will be drawn in a patch. If not, the caller draws it.
func (s *still) take(m mark) bool {
	if s.closed || slices.ContainsFunc(s.above, m.shown.Overlaps) {
		s.leave(m.shown)
		return false
	}
	if m.shown.Empty() {
		return true
	}
	s.marks = append(s.marks, m)
	if m.solid() && m.radius == 0 && !slices.ContainsFunc(s.patches, m.shown.Overlaps) {
		s.plain = append(s.plain, m)
	} else {
		s.cover(m.shown)
	}
	return true
}

// leave notes an area that the caller draws, so that later marks there stay on top of it.
func (s *still) leave(area image.Rectangle) {
	if !s.closed {
		s.above = append(s.above, area)
	}
}

// cover grows the patch that wastes least to hold an area, unless a new one is cheaper.
func (s *still) cover(r image.Rectangle) {
	best, least := -1, area(r)+drawCost
	for i, patch := range s.patches {
		grown := area(patch.Union(r))
		if extra := grown - area(patch); extra == 0 || extra < least && grown <= largestPatch {
			best, least = i, extra
		}
	}
	if best < 0 {
		s.patches = append(s.patches, r)
	} else {
		s.patches[best] = s.patches[best].Union(r)
	}
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

func (s *still) draw(window Box) {
	for _, m := range s.plain {
		paint.FillShape(window.Gtx.Ops, m.color, clip.Rect(m.shown).Op())
	}
	var within []mark
	for _, patch := range s.patches {
		var hash maphash.Hash
		hash.SetSeed(idSeed)
		maphash.WriteComparable(&hash, patch)
		within = within[:0]
		for i := range s.marks {
			if m := &s.marks[i]; m.shown.Overlaps(patch) {
				within = append(within, *m)
				maphash.WriteComparable(&hash, *m)
			}
		}
		window.At(patch).stretch(s.pictures.get(hash.Sum64(), func() paint.ImageOp { return paint.NewImageOp(flatten(patch, within)) }))
	}
	s.pictures.sweep()
}
