package animated

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
	"slices"
	"time"

	"patina/textures"
)

// Colours are counted and looked up with this many bits a component.
const cellBits = 6

// EncodeGIF gives all frames one palette, so that nothing flickers. A pixel is either solid or clear.
func EncodeGIF(w io.Writer, frames []Frame) error {
	palette := append(medianCut(histogram(frames), 255), color.RGBA{})
	nearest := nearestTable(palette[:len(palette)-1])
	out := &gif.GIF{Image: make([]*image.Paletted, len(frames))}
	textures.Parallel(len(frames), func(i int) { out.Image[i] = dithered(frames[i].Image, palette, nearest) })
	for _, frame := range frames {
		out.Delay = append(out.Delay, int(frame.Delay.Round(10*time.Millisecond)/(10*time.Millisecond)))
		out.Disposal = append(out.Disposal, gif.DisposalBackground)
	}
	out.Config = image.Config{ColorModel: palette, Width: frames[0].Image.Width, Height: frames[0].Image.Height}
	return gif.EncodeAll(w, out)
}

func cellOf(r, g, b uint8) int {
	const dropped = 8 - cellBits
	return int(r>>dropped)<<(2*cellBits) | int(g>>dropped)<<cellBits | int(b>>dropped)
}

// cluster is some pixels: how many, and the sum of their colours.
type cluster struct {
	count float64
	sum   [3]float64
}

func (c cluster) mean(component int) float64 { return c.sum[component] / c.count }

func (c *cluster) add(other cluster) {
	c.count += other.count
	for i := range c.sum {
		c.sum[i] += other.sum[i]
	}
}

func histogram(frames []Frame) []cluster {
	cells := make([]cluster, 1<<(3*cellBits))
	for _, frame := range frames {
		for p := range slices.Chunk(frame.Image.Pix, 4) {
			if p[3] >= 128 {
				cells[cellOf(p[0], p[1], p[2])].add(cluster{1, [3]float64{float64(p[0]), float64(p[1]), float64(p[2])}})
			}
		}
	}
	return slices.DeleteFunc(cells, func(c cluster) bool { return c.count == 0 })
}

// box is some cells of the histogram, with the component along which they spread most.
type box struct {
	cells  []cluster
	whole  cluster
	widest int
	spread float64
}

func newBox(cells []cluster) box {
	b := box{cells: cells}
	for _, cell := range cells {
		b.whole.add(cell)
	}
	for component := range 3 {
		var spread float64
		for _, cell := range cells {
			// The root keeps a large backdrop from taking the colours that a small model needs.
			gap := cell.mean(component) - b.whole.mean(component)
			spread += math.Sqrt(cell.count) * gap * gap
		}
		if spread > b.spread {
			b.widest = component
			b.spread = spread
		}
	}
	return b
}

// medianCut keeps splitting the box whose colours lie furthest apart (Heckbert 1982), at their mean.
func medianCut(cells []cluster, colors int) (palette color.Palette) {
	if len(cells) == 0 {
		return color.Palette{color.Black}
	}
	boxes := []box{newBox(cells)}
	for len(boxes) < colors {
		slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(b.spread, a.spread) })
		b := boxes[0]
		if b.spread == 0 {
			break
		}
		slices.SortStableFunc(b.cells, func(p, q cluster) int { return cmp.Compare(p.mean(b.widest), q.mean(b.widest)) })
		cut := max(slices.IndexFunc(b.cells, func(c cluster) bool { return c.mean(b.widest) > b.whole.mean(b.widest) }), 1)
		boxes = append(boxes[1:], newBox(b.cells[:cut]), newBox(b.cells[cut:]))
	}
	for _, b := range boxes {
		palette = append(palette, color.RGBA{uint8(b.whole.mean(0) + 0.5), uint8(b.whole.mean(1) + 0.5), uint8(b.whole.mean(2) + 0.5), 255})
	}
	return palette
}

// nearestTable gives each cell its entry of the palette.
func nearestTable(palette color.Palette) []uint8 {
	const side, dropped = 1 << cellBits, 8 - cellBits
	table := make([]uint8, side*side*side)
	middle := func(level int) uint8 { return uint8(level%side<<dropped + 1<<(dropped-1)) }
	textures.Parallel(side, func(red int) {
		for i := red * side * side; i < (red+1)*side*side; i++ {
			table[i] = uint8(palette.Index(color.RGBA{middle(red), middle(i / side), middle(i), 255}))
		}
	})
	return table
}

// dithered adds a fixed pattern of noise. Error diffusion would crawl from frame to frame.
func dithered(img *textures.Bytes, palette color.Palette, nearest []uint8) *image.Paletted {
	const amplitude = 6
	out := image.NewPaletted(image.Rect(0, 0, img.Width, img.Height), palette)
	for i := range out.Pix {
		p := img.Pix[4*i:]
		_, noise := math.Modf(0.7548777*float64(i%img.Width) + 0.5698403*float64(i/img.Width)) // the R2 sequence (Roberts 2018)
		shifted := func(v uint8) uint8 { return uint8(min(max(float64(v)+amplitude*(noise-0.5)+0.5, 0), 255)) }
		out.Pix[i] = nearest[cellOf(shifted(p[0]), shifted(p[1]), shifted(p[2]))]
		if p[3] < 128 {
			out.Pix[i] = uint8(len(palette) - 1)
		}
	}
	return out
}
