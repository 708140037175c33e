package unwrap

import (
	"image"
	"math"
	"math/bits"
	"slices"
)

// strip is a grid of fixed width that grows downwards as shapes are put in it.
type strip struct {
	width int
	rows  []row
	// resume is where the last small shape of each size went. Searching on from
	// there keeps the cost of a shape from growing with their number.
	resume map[image.Point]image.Point
}

// row lists its free spans from left to right.
type row struct {
	free    []span
	longest int
}

func newStrip(width int) *strip { return &strip{width: width, resume: map[image.Point]image.Point{}} }

// insert takes the cells of whichever shape ends highest, and says which and where.
func (s *strip) insert(shapes []shape) (chosen int, at image.Point) {
	bottom := math.MaxInt32
	for i := range shapes {
		height := len(shapes[i].rows)
		if p, found := s.search(&shapes[i], bottom-height); found {
			chosen, at, bottom = i, p, p.Y+height
		}
	}
	for len(s.rows) < bottom {
		s.rows = append(s.rows, row{[]span{{0, s.width}}, s.width})
	}
	for y, taken := range shapes[chosen].rows {
		s.rows[at.Y+y].take(span{at.X + taken.left, at.X + taken.right})
	}
	return chosen, at
}

// search finds the first place for a shape, in reading order, above row end.
func (s *strip) search(sh *shape, end int) (at image.Point, found bool) {
	const small = 48
	class := image.Pt(sizeClass(sh.width), sizeClass(len(sh.rows)))
	if len(sh.rows)*sh.width < small*small {
		at = s.resume[class]
	}
	for ; at.Y < end; at.X, at.Y = 0, at.Y+1 {
		if at.X, found = s.slide(sh, at); found {
			break
		}
	}
	s.resume[class] = at
	return at, found
}

// sizeClass rounds a length down to three significant bits.
func sizeClass(length int) int {
	dropped := max(bits.Len(uint(length))-3, 0)
	return length >> dropped << dropped
}

// slide moves a shape to the right until all of its rows are free.
func (s *strip) slide(sh *shape, from image.Point) (x int, found bool) {
	x = from.X
	for y, settled := sh.widest, 0; settled < len(sh.rows); settled++ {
		if wanted := sh.rows[y]; from.Y+y < len(s.rows) && wanted.length() > 0 {
			left, ok := s.rows[from.Y+y].room(x+wanted.left, wanted.length())
			if !ok {
				return 0, false
			}
			if left > x+wanted.left {
				x, settled = left-wanted.left, 0
			}
		}
		if y++; y == len(sh.rows) {
			y = 0
		}
	}
	return x, x+sh.width <= s.width
}

// room finds the first free cells of some length that start at or after from.
func (r *row) room(from, length int) (left int, ok bool) {
	if length > r.longest {
		return 0, false
	}
	for _, free := range r.free {
		if left = max(free.left, from); free.right-left >= length {
			return left, true
		}
	}
	return 0, false
}

func (r *row) take(taken span) {
	if taken.length() == 0 {
		return
	}
	i := slices.IndexFunc(r.free, func(free span) bool { return free.right >= taken.right })
	// No shape is as narrow as the gap, so such remnants are dropped.
	remnants := []span{{r.free[i].left, taken.left}, {taken.right, r.free[i].right}}
	r.free = slices.Replace(r.free, i, i+1, slices.DeleteFunc(remnants, func(s span) bool { return s.length() <= gap })...)
	r.longest = 0
	for _, free := range r.free {
		r.longest = max(r.longest, free.length())
	}
}
