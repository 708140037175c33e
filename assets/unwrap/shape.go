package unwrap

import "math"

// span is the cells from left up to right.
type span struct{ left, right int }

// shape is the cells that a chart takes with half a gap around it: one span a row.
type shape struct {
	rows  []span
	width int
	// widest is the row that is likeliest to collide.
	widest int
}

func (s *shape) draw(c *chart, scale float32, turns int) {
	size := c.size.Mul(scale)
	width, height := int(size[turns%2])+1, int(size[1-turns%2])+1
	s.rows, s.width, s.widest = s.rows[:0], width+gap, 0
	for range height + gap {
		s.rows = append(s.rows, span{math.MaxInt32, 0})
	}
	for _, edge := range c.outline {
		from, to := quarterTurns(edge[0], c.size, turns).Mul(scale), quarterTurns(edge[1], c.size, turns).Mul(scale)
		if from[1] > to[1] {
			from, to = to, from
		}
		x, last := from[0], clamp(to[1], height)
		for y := clamp(from[1], height); y <= last; y++ {
			nextX := to[0]
			if y < last {
				nextX = from[0] + (to[0]-from[0])*(float32(y+1)-from[1])/(to[1]-from[1])
			}
			a, b := clamp(x, width), clamp(nextX, width)
			s.rows[y].grow(span{min(a, b), max(a, b) + 1 + gap})
			x = nextX
		}
	}
	for y := len(s.rows) - 1; y >= 0; y-- {
		for above := max(y-gap, 0); above < y; above++ {
			s.rows[y].grow(s.rows[above])
		}
	}
	for y, row := range s.rows {
		if row.length() < 0 {
			s.rows[y] = span{}
		} else if row.length() > s.rows[s.widest].length() {
			s.widest = y
		}
	}
}

func clamp(v float32, cells int) int { return min(max(int(v), 0), cells-1) }

func (s *span) grow(by span) { s.left, s.right = min(s.left, by.left), max(s.right, by.right) }
func (s span) length() int   { return s.right - s.left }
