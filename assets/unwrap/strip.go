package unwrap

import (
	"image"
	"math"
	"math/bits"
	"slices"
)

// strip is a grid of fixed width that grows downwards as shapes are put in it.
type strip struct {
	grid
	rows []row
	// resume is where the last small shape of each size went. Searching on from
	// there keeps the cost of a shape from growing with their number.
	resume map[image.Point]image.Point
}

// row lists its free spans from left to right.
type row struct {
	free    []span
	longest int
}

// insert takes the cells of the shape that fits best, and says which and where.
// That is the one that starts highest, but near the bottom the one that ends highest.
func (s *strip) insert(shapes []shape) (chosen int, at image.Point) {
	least := math.MaxInt32
	for i := range shapes {
		sh := &shapes[i]
		if p, found := s.search(sh, least-sh.height/8); found {
			bottom := p.Y + sh.height
			intoLastQuarter := max(bottom-s.side*3/4, 0)
			pastSquare := max(bottom-s.side, 0)
			cost := p.Y + sh.height/8 + intoLastQuarter + 8*pastSquare
			if cost < least {
				chosen = i
				at = p
				least = cost
			}
		}
	}
	for len(s.rows) < at.Y+shapes[chosen].height {
		s.rows = append(s.rows, row{[]span{{0, s.side}}, s.side})
	}
	for _, r := range shapes[chosen].runs {
		s.rows[at.Y+r.y].take(span{at.X + r.left, at.X + r.right}, s.gap)
	}
	return chosen, at
}

// search finds the first place for a shape, in reading order, above row end.
func (s *strip) search(sh *shape, end int) (at image.Point, found bool) {
	class := image.Pt(sizeClass(sh.width), sizeClass(sh.height))
	if sh.width*sh.height < s.side*s.side/400 {
		at = s.resume[class]
	}
	if top := len(s.rows) - 3*sh.height - s.lookBack; at.Y < top {
		at = image.Pt(0, top)
	}
	for ; at.Y < end; at = image.Pt(0, at.Y+1) {
		at.X, found = s.slide(sh, at)
		if found {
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

// slide moves a shape to the right until all of its runs are free. Neighbouring
// runs tell much the same, so it takes them in a scattered order.
func (s *strip) slide(sh *shape, from image.Point) (x int, found bool) {
	const prime = 1_000_003
	x = from.X
	step := prime % len(sh.runs)
	i := sh.longest
	for settled := 0; settled < len(sh.runs); settled++ {
		if r := &sh.runs[i]; from.Y+r.y < len(s.rows) {
			left, ok := s.rows[from.Y+r.y].room(x+r.left, r.length())
			if x < left-r.left {
				x = left - r.left
				settled = 0
			}
			if !ok || x+sh.width > s.side {
				return 0, false
			}
		}
		i += step
		if i >= len(sh.runs) {
			i -= len(sh.runs)
		}
	}
	return x, x+sh.width <= s.side
}

// reaching finds the first free span that goes as far as right.
func (r *row) reaching(right int) int {
	low := 0
	high := len(r.free)
	for low < high {
		if middle := (low + high) / 2; r.free[middle].right < right {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// room finds the first free cells of some length that start at or after from.
func (r *row) room(from, length int) (left int, ok bool) {
	if length > r.longest {
		return 0, false
	}
	for _, free := range r.free[r.reaching(from+length):] {
		left = max(free.left, from)
		if free.right-left >= length {
			return left, true
		}
	}
	return 0, false
}

func (r *row) take(taken span, gap int) {
	i := r.reaching(taken.right)
	was := r.free[i]
	// No run is as narrow as the gap, so such remnants are dropped.
	remnants := []span{{was.left, taken.left}, {taken.right, was.right}}
	r.free = slices.Replace(r.free, i, i+1, slices.DeleteFunc(remnants, func(s span) bool { return s.length() <= gap })...)
	if was.length() == r.longest {
		r.longest = 0
		for _, free := range r.free {
			r.longest = max(r.longest, free.length())
		}
	}
}
