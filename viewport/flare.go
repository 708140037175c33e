package viewport

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/viewport/gpu"
)

const (
	// flareThreshold is in whites. No emission reaches it at exposure 0, so only the sun's glints flare.
	flareThreshold = 64
	mostFlares     = 8
)

// glint is a small spot of very bright light.
type glint struct {
	// at is in pixels.
	at mgl32.Vec2
	// light is the sum over its pixels of what is past the threshold, in whites.
	light materials.RGB
}

// glints finds the brightest peaks among the cells, and then looks at the pixels around each.
func (b brightLight) glints() (found []glint) {
	var peaks []image.Point
	for y := range b.size.Y {
		for x := range b.size.X {
			if cell := image.Pt(x, y); b.flaring(cell) > 0 && b.isPeak(cell) {
				peaks = append(peaks, cell)
			}
		}
	}
	slices.SortStableFunc(peaks, func(p, q image.Point) int { return cmp.Compare(b.flaring(q), b.flaring(p)) })
	for _, cell := range peaks[:min(len(peaks), mostFlares)] {
		found = append(found, b.glintAround(cell))
	}
	return found
}

func (b brightLight) flaring(cell image.Point) float32 {
	if !cell.In(image.Rectangle{Max: b.size}) {
		return 0
	}
	return b.cells[4*(cell.Y*b.size.X+cell.X)+3]
}

// isPeak gives a tie to the later cell, so that a plateau has one peak.
func (b brightLight) isPeak(cell image.Point) bool {
	const reach, side = 2, 5
	own := b.flaring(cell)
	for i := range side * side {
		other := b.flaring(cell.Add(image.Pt(i%side-reach, i/side-reach)))
		if other > own || other == own && i > side*side/2 {
			return false
		}
	}
	return true
}

func (b brightLight) glintAround(cell image.Point) (g glint) {
	const reach = 16
	frame := image.Rectangle{Max: b.frame.Size}
	middle := image.Pt((2*cell.X+1)*frame.Dx()/(2*b.size.X), (2*cell.Y+1)*frame.Dy()/(2*b.size.Y))
	area := image.Rect(-reach, -reach, reach, reach).Add(middle).Intersect(frame)
	pixels := make([]float32, 4*area.Dx()*area.Dy())
	gpu.ReadArea(b.frame, area, pixels)
	total := float32(1e-9)
	for i := range len(pixels) / 4 {
		light := materials.RGB(pixels[4*i:]).Scale(b.scale)
		peak := slices.Max(light[:])
		if peak > flareThreshold {
			excess := peak - flareThreshold
			total += excess
			g.at = g.at.Add(vec2(area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))).Mul(excess))
			g.light = materials.RGB(mgl32.Vec3(g.light).Add(mgl32.Vec3(light).Mul(excess / peak)))
		}
	}
	g.at = g.at.Mul(1 / total).Add(mgl32.Vec2{0.5, 0.5})
	return g
}

// drawFlares draws a star on each glint. Its size goes by the glint's share of the picture, and not by pixels.
func (p *pipeline) drawFlares(glints []glint) {
	pane := vec2(p.pane)
	for _, g := range glints {
		energy := slices.Max(g.light[:])
		share := float64(energy / (pane.Y() * pane.Y()))
		radius := p.scene.stage().Flare * pane.Y() * 0.85 * float32(math.Pow(min(share, 0.1), 0.25))
		if !(radius > 2) {
			continue
		}
		// Squaring deepens the colour, which the star's own brightness would wash out.
		tint := g.light.Scale(1 / energy)
		for c := range tint {
			tint[c] *= tint[c]
		}
		gpu.State{Blend: gpu.Screen}.Set()
		p.programs.pass("flare", "flare").Use(gpu.Uniforms{
			"placement": mgl32.Vec4{2 * radius / pane.X(), 2 * radius / pane.Y(), 2*g.at.X()/pane.X() - 1, 2*g.at.Y()/pane.Y() - 1},
			"tint":      tint,
			"ray_width": max(0.012, 0.8/radius),
		})
		p.quad.Draw()
	}
}
