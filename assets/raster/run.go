package raster

import (
	"context"

	"patina/assets"
	"patina/textures"
)

// Run is some texels from (X, Y) rightwards that lie in one tile and show one triangle.
// All that depends on the triangle can be worked out once for them.
type Run struct {
	X, Y   int
	Points []assets.Point
	// Colors has room for a value at each point.
	Colors []textures.Color
}

// EachRun is Each, a run at a time. It stops early if it is cancelled.
func (l *Layout) EachRun(ctx context.Context, visit func(*Run)) {
	textures.Parallel(l.Count(), func(i int) {
		if ctx.Err() != nil {
			return
		}
		t := tiles.Get().(*tile)
		defer tiles.Put(t)
		t.draw(l, l.Bounds(i))
		t.visitRuns(visit)
	})
}

func (t *tile) visitRuns(visit func(*Run)) {
	run := new(Run)
	colors := make([]textures.Color, textures.TileSide)
	width := t.Dx()
	for row := range t.Dy() {
		points := t.points[row*width:][:width]
		distances := t.distances[row*width:][:width]
		for end := 0; end < width; {
			start := end
			end++
			if distances[start] == empty {
				continue
			}
			for end < width && distances[end] != empty && sameTriangle(points[start], points[end]) {
				end++
			}
			run.X = t.Min.X + start
			run.Y = t.Min.Y + row
			run.Points = points[start:end]
			run.Colors = colors[:end-start]
			visit(run)
		}
	}
}

func sameTriangle(a, b assets.Point) bool { return a.Triangle == b.Triangle && a.Part == b.Part }

// Draw makes a picture of the colours that shade gives each run. It is not padded.
func (l *Layout) Draw(ctx context.Context, shade func(*Run)) *textures.Bytes {
	out := textures.New[uint8](l.Width, l.Height)
	l.EachRun(ctx, func(run *Run) {
		shade(run)
		out.WriteRow(run.Colors, run.X, run.Y)
	})
	return out
}
