package shapes

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// grid is rows of vertices. Seen from its front, rows run down and columns run right.
type grid [][]assets.Vertex

func newGrid(columns, rows int, at func(column, row int) mgl32.Vec3) grid {
	g := make(grid, rows)
	for row := range g {
		g[row] = make([]assets.Vertex, columns)
		for column := range g[row] {
			g[row][column].Position = at(column, row)
		}
	}
	return g
}

// Parametric is the smooth surface that at traces as u runs right and v down, from
// 0 to 1. It is also called a little outside that range, to find normals.
func Parametric(across, down int, at func(u, v float32) mgl32.Vec3) Shape {
	const step = 1e-3
	g := newGrid(across+1, down+1, func(int, int) mgl32.Vec3 { return mgl32.Vec3{} })
	for row := range g {
		for column := range g[row] {
			u, v := float32(column)/float32(across), float32(row)/float32(down)
			right := at(u+step, v).Sub(at(u-step, v))
			below := at(u, v+step).Sub(at(u, v-step))
			g[row][column] = assets.Vertex{Position: at(u, v), Normal: below.Cross(right).Normalize()}
		}
	}
	return Shape{g.unrollRows(across/2, (across+1)/2).patch()}
}

// smoothRings gives normals to a grid whose rows are closed loops, ending where they start.
func (g grid) smoothRings() grid {
	last := len(g[0]) - 1
	for row, ring := range g {
		above, below := g[max(row-1, 0)], g[min(row+1, len(g)-1)]
		wide := ring
		// A ring shrunk to a pole has no direction of its own.
		if ring[0].Position == ring[last/2].Position {
			wide = above
			if row == 0 { // the top pole has nothing above it
				wide = below
			}
		}
		for column := range ring {
			right := heading(wide[(column+last-1)%last], wide[column], wide[(column+1)%last])
			ring[column].Normal = heading(above[column], ring[column], below[column]).Cross(right).Normalize()
		}
	}
	return g
}

// heading is the direction of travel through b. The longer leg dominates, so
// a wide face stays flat and all the rounding happens on its bevel.
func heading(a, b, c assets.Vertex) mgl32.Vec3 {
	in, out := b.Position.Sub(a.Position), c.Position.Sub(b.Position)
	return in.Mul(in.Len()).Add(out.Mul(out.Len())).Normalize()
}

// unrollRows gives every row its true length, with U at 0 midway between two columns.
func (g grid) unrollRows(left, right int) grid {
	var v float32
	for row, line := range g {
		if row > 0 {
			v += g.middle(row, left, right).Sub(g.middle(row-1, left, right)).Len()
		}
		for column := 1; column < len(line); column++ {
			line[column].UV[0][0] = line[column-1].UV[0][0] + line[column].Position.Sub(line[column-1].Position).Len()
		}
		centre := (line[left].UV[0][0] + line[right].UV[0][0]) / 2
		for column := range line {
			line[column].UV[0] = mgl32.Vec2{line[column].UV[0][0] - centre, v}
		}
	}
	return g
}

func (g grid) middle(row, left, right int) mgl32.Vec3 {
	return g[row][left].Position.Add(g[row][right].Position).Mul(0.5)
}

// unrollRound makes a rectangle as wide as the longest row, which keeps a
// material's lines running straight around and along a turned shape.
func (g grid) unrollRound() grid {
	g.unrollRows(0, 0)
	last := len(g[0]) - 1
	widest := g[0]
	for _, line := range g {
		if line[last].UV[0][0] > widest[last].UV[0][0] {
			widest = line
		}
	}
	for _, line := range g {
		for column := range line {
			line[column].UV[0][0] = widest[column].UV[0][0]
		}
	}
	return g
}

// columns copies some of the grid's columns.
func (g grid) columns(first, count int) grid {
	part := make(grid, len(g))
	for row := range g {
		part[row] = append(part[row], g[row][first:first+count]...)
	}
	return part
}

// patch makes triangles, leaving out those that poles and creases collapse.
func (g grid) patch() (p patch) {
	for _, line := range g {
		for _, v := range line {
			v.UV[1] = v.UV[0]
			p.vertices = append(p.vertices, v)
		}
	}
	width := uint32(len(g[0]))
	for i := range uint32(len(p.vertices)) - width {
		if i%width < width-1 {
			p.addTriangle(i, i+width, i+width+1)
			p.addTriangle(i, i+width+1, i+1)
		}
	}
	return p
}

func (p *patch) addTriangle(a, b, c uint32) {
	corner := p.vertices[a].Position
	if p.vertices[b].Position.Sub(corner).Cross(p.vertices[c].Position.Sub(corner)).Len() > 1e-9 {
		p.indices = append(p.indices, a, b, c)
	}
}
