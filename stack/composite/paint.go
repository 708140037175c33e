package composite

import (
	"math"

	"patina/materials/layers"
	"patina/textures/vector"
)

// unpainted reports, when that is quick to see, that a canvas has nothing on this tile.
func (w *workspace) unpainted(number int) bool {
	canvas := w.canvases[number-1]
	return canvas.Grid == w.frame.Grid && canvas.Tiles[w.index] == nil
}

func (w *workspace) readPaint(number int, into value) (cover *buffer) {
	canvas := w.canvases[number-1]
	all := append(w.take(1), into...)
	switch {
	case w.unpainted(number):
		for _, p := range all {
			w.fill(p, 0)
		}
	case canvas.Grid == w.frame.Grid:
		for n, p := range all {
			vector.Widen(w.of(p), paintBuffer(canvas.Tiles[w.index], n)[:], 1.0/65535)
		}
	default:
		w.stretchPaint(canvas, all)
	}
	return all[0]
}

// paintBuffer numbers a tile's buffers with its cover first.
func paintBuffer(tile *layers.PaintTile, n int) *layers.PaintBuffer {
	if n == 0 {
		return &tile.Cover
	}
	return &tile.Values[min(n, len(tile.Values))-1]
}

// stretchPaint reads a canvas of another size. Values are weighed by their
// cover, so that unpainted texels don't darken the edges of strokes.
func (w *workspace) stretchPaint(canvas *layers.Canvas, into value) {
	columns := canvas.Columns()
	for i := range w.count {
		xs, across := stretched(w.bounds.Min.X+i%side, w.frame.Width, canvas.Width)
		ys, down := stretched(w.bounds.Min.Y+i/side, w.frame.Height, canvas.Height)
		var sum [4]float32
		for corner := range 4 {
			x, y := xs[corner%2], ys[corner/2]
			if tile := canvas.Tiles[y/side*columns+x/side]; tile != nil {
				at := y%side*side + x%side
				weight := across[corner%2] * down[corner/2] * float32(tile.Cover[at]) / 65535
				sum[0] += weight
				for n := 1; n < len(into); n++ {
					sum[n] += weight * float32(paintBuffer(tile, n)[at]) / 65535
				}
			}
		}
		into[0][i] = sum[0]
		for n := 1; n < len(into); n++ {
			into[n][i] = sum[n] / max(sum[0], 1e-9)
		}
	}
}

// stretched finds the two of size texels around one of count, and their weights.
func stretched(at, count, size int) (texels [2]int, weights [2]float32) {
	whole, along := math.Modf(min(max((float64(at)+0.5)*float64(size)/float64(count)-0.5, 0), float64(size-1)))
	return [2]int{int(whole), min(int(whole)+1, size-1)}, [2]float32{float32(1 - along), float32(along)}
}
