package check

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
)

const (
	// maxMarkSide keeps marking quick on a 4K sheet.
	maxMarkSide = 2048
	overlapSide = 256
)

// marked is a sheet's marks with what they were made from.
type marked struct {
	sheet   checkedSheet
	surface *region
	texels  *textures.Tiled
}

// Marks paints where each sheet's faults lie, for the validation view: the
// severity's colour with alpha 255, and elsewhere zeros. A material's marks lie
// as its albedo does. A sheet that has not changed gives the same texture again.
func (k *Checker) Marks(c *stack.Composite) map[stack.SheetID]*textures.Tiled {
	k.measureRegions(c.Document)
	marks := map[stack.SheetID]*textures.Tiled{}
	next := map[stack.SheetID]marked{}
	for id, s := range k.regions {
		m := marked{sheet: *newCheckedSheet(c, id, s.shown(c)), surface: s}
		if old := k.marked[id]; old.sheet == m.sheet && old.surface == s {
			m = old
		} else {
			m.paint()
		}
		marks[id], next[id] = m.texels, m
	}
	k.marked = next
	return marks
}

func (m *marked) paint() {
	grid := textures.Grid{Width: 1, Height: 1}
	var overlaps *textures.Tiled
	if m.surface.overlap > 0 {
		overlaps = m.surface.overlaps()
	}
	for _, t := range []*textures.Tiled{m.sheet.main, m.sheet.optics, overlaps} {
		if t != nil {
			grid.Width, grid.Height = min(max(grid.Width, t.Width), maxMarkSide), min(max(grid.Height, t.Height), maxMarkSide)
		}
	}
	if missed := m.sheet.missed; missed != nil {
		width, height := missed.Image.Size()
		grid.Width, grid.Height = min(max(grid.Width, width), maxMarkSide), min(max(grid.Height, height), maxMarkSide)
	}
	var colors [materials.FaultCount][4]uint8
	for fault := range materials.FaultCount {
		markColor := fault.Info().Severity.Color().SRGB()
		colors[fault] = [4]uint8{markColor[0], markColor[1], markColor[2], 255}
	}
	out := textures.New[uint8](grid.Width, grid.Height)
	textures.Bands(grid.Height, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			for x := range grid.Width {
				uv := mgl32.Vec2{(float32(x) + 0.5) / float32(grid.Width), (float32(y) + 0.5) / float32(grid.Height)}
				faults := m.sheet.at(uv) | materials.OverlappingUVs.If(overlaps != nil && read(overlaps, uv)[0] != 0)
				for worst := range faults.All() {
					*out.At(x, y) = colors[worst]
					break
				}
			}
		}
	})
	m.texels = textures.Cut(out)
}

// overlaps is not zero on the object texels that show one place and are read by another.
func (s *region) overlaps() *textures.Tiled {
	const set = int(materials.ObjectUV)
	layout := raster.New(s.model, s.parts, set, overlapSide, overlapSide)
	owners := make([]assets.Point, overlapSide*overlapSide)
	layout.Each(func(x, y int, p assets.Point) { owners[y*overlapSide+x] = p })
	out := textures.New[uint8](overlapSide, overlapSide)
	for _, p := range raster.Scatter(s.model, s.parts, 8*len(owners)) {
		uv := s.model.UVAt(p, set)
		x, y := layout.TexelAt(uv, repeating)
		owner := owners[y*overlapSide+x]
		outside := min(uv[0], uv[1]) < 0 || max(uv[0], uv[1]) >= 1
		squashed := s.model.Parts[p.Part].UVArea(int(p.Triangle), set) == 0
		anotherTriangle := owner.Part != p.Part || owner.Triangle != p.Triangle
		if outside || squashed || (anotherTriangle && s.holds(owner, uv)) {
			out.At(x, y)[0] = 255
		}
	}
	return textures.Cut(out)
}

// holds reports whether a point's triangle has some object UVs strictly inside it.
func (s *region) holds(p assets.Point, uv mgl32.Vec2) bool {
	a, b, c := s.model.Parts[p.Part].Corners(int(p.Triangle))
	side := func(from, to *assets.Vertex) float32 {
		return mgl32.Mat2FromCols(from.UV[materials.ObjectUV].Sub(uv), to.UV[materials.ObjectUV].Sub(uv)).Det()
	}
	ab, bc, ca := side(a, b), side(b, c), side(c, a)
	return min(ab, bc, ca) > 0 || max(ab, bc, ca) < 0
}
