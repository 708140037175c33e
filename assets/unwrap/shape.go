package unwrap

import "slices"

// span is the cells of a row from left up to right.
type span struct{ left, right int }

func (s span) length() int { return s.right - s.left }

// run is a span in one row of a shape.
type run struct {
	span
	y int
}

// shape is the cells that a chart takes, with half a gap around it.
type shape struct {
	// runs are in reading order.
	runs          []run
	width, height int
	// longest is the run that is likeliest to collide.
	longest int
}

// edgeSpan is an edge's cells in one row. Winding is ±1 if it crosses the row's middle.
type edgeSpan struct {
	span
	winding int
}

// rasterizer keeps the scratch space for drawing shapes.
type rasterizer struct {
	edgeSpans [][]edgeSpan
	rows      [][]span
}

func (r *rasterizer) draw(s *shape, c *chart, scale float32, turns, gap int) {
	size := turnedSize(c.size.Mul(scale), turns)
	width, height := int(size[0])+1, int(size[1])+1
	r.edgeSpans = emptied(r.edgeSpans, height)
	r.rows = emptied(r.rows, height+gap)
	for _, edge := range c.outline {
		from := quarterTurns(edge[0], c.size, turns).Mul(scale)
		to := quarterTurns(edge[1], c.size, turns).Mul(scale)
		r.line(from, to, width)
	}
	for y := range height {
		r.fill(y, gap)
	}
	*s = shape{runs: s.runs[:0], width: width + gap, height: height + gap}
	for y, row := range r.rows {
		for _, cells := range row {
			s.runs = append(s.runs, run{cells, y})
			if cells.length() > s.runs[s.longest].length() {
				s.longest = len(s.runs) - 1
			}
		}
	}
}

func emptied[T any](rows [][]T, count int) [][]T {
	rows = slices.Grow(rows[:0], count)[:count]
	for y := range rows {
		rows[y] = rows[y][:0]
	}
	return rows
}

func (r *rasterizer) line(from, to [2]float32, width int) {
	direction := 1
	if from[1] > to[1] {
		from, to = to, from
		direction = -1
	}
	x := clamp(from[0], width)
	last := clamp(to[1], len(r.edgeSpans))
	slope := (to[0] - from[0]) / (to[1] - from[1])
	for y := clamp(from[1], len(r.edgeSpans)); y <= last; y++ {
		nextX := clamp(to[0], width)
		if y < last {
			nextX = clamp(from[0]+slope*(float32(y+1)-from[1]), width)
		}
		s := edgeSpan{span: span{min(x, nextX), max(x, nextX) + 1}}
		if middle := float32(y) + 0.5; from[1] <= middle && middle < to[1] {
			s.winding = direction
		}
		r.edgeSpans[y] = append(r.edgeSpans[y], s)
		x = nextX
	}
}

func clamp(v float32, cells int) int { return min(max(int(v), 0), cells-1) }

// fill takes a row's edgeSpans and what they enclose, widened right and down by the gap.
func (r *rasterizer) fill(y, gap int) {
	edgeSpans := r.edgeSpans[y]
	slices.SortFunc(edgeSpans, func(a, b edgeSpan) int { return a.left - b.left })
	for len(edgeSpans) > 0 {
		cells := edgeSpans[0].span
		winding := 0
		for ; len(edgeSpans) > 0 && (winding != 0 || edgeSpans[0].left <= cells.right+gap); edgeSpans = edgeSpans[1:] {
			cells.right = max(cells.right, edgeSpans[0].right)
			winding += edgeSpans[0].winding
		}
		for below := y; below <= y+gap; below++ {
			r.rows[below] = unite(r.rows[below], span{cells.left, cells.right + gap})
		}
	}
}

// unite adds cells to a sorted list of spans that do not touch.
func unite(spans []span, cells span) []span {
	first := 0
	for first < len(spans) && spans[first].right < cells.left {
		first++
	}
	end := first
	for ; end < len(spans) && spans[end].left <= cells.right; end++ {
		cells = span{min(cells.left, spans[end].left), max(cells.right, spans[end].right)}
	}
	if end == first+1 {
		spans[first] = cells
		return spans
	}
	return slices.Replace(spans, first, end, cells)
}

// halfTurn makes s the other shape upside down.
func (s *shape) halfTurn(other *shape) {
	*s = shape{s.runs[:0], other.width, other.height, len(other.runs) - 1 - other.longest}
	for _, r := range slices.Backward(other.runs) {
		s.runs = append(s.runs, run{span{s.width - r.right, s.width - r.left}, s.height - 1 - r.y})
	}
}
