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
	run, colors, width := new(Run), make([]textures.Color, textures.TileSide), t.Dx()
	for row := range t.Dy() {
		points, distances := t.points[row*width:][:width], t.distances[row*width:][:width]
		for start, end := 0, 1; start < width; start, end = end, end+1 {
			if distances[start] == empty {
				continue
			}
			for end < width && distances[end] != empty && points[end].Triangle == points[start].Triangle && points[end].Part == points[start].Part {
				end++
			}
			run.X, run.Y, run.Points, run.Colors = t.Min.X+start, t.Min.Y+row, points[start:end], colors[:end-start]
			visit(run)
		}
	}
}

// Draw makes a picture of the colours that shade gives each run. It is not padded.
func (l *Layout) Draw(ctx context.Context, shade func(*Run)) *textures.Bytes {
	out := textures.New[uint8](l.Width, l.Height)
	l.EachRun(ctx, func(run *Run) {
		shade(run)
		out.WriteRow(run.Colors, run.X, run.Y)
	})
	return out
}
