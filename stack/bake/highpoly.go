package bake

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/assets/rays"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// HighPoly bakes the normals and height of a finer model that stands in the
// same place. Rays start Distance outside the surface and end as far inside.
// Four or more samples smooth the edges with four rays a texel.
func HighPoly(
	ctx context.Context, doc *stack.Document, object int, high *assets.Model, options Options,
	progress stack.Progress, refine Refine,
) (Result, error) {
	if err := options.Check(); err != nil {
		return Result{}, err
	}
	b := newWorld(ctx, doc).newBaker(stack.ObjectID(object), options)
	p := &projector{baker: b, high: high, scene: rays.New(high, raster.AllParts(high)), cage: make([][]mgl32.Vec3, len(doc.Parts))}
	textures.Parallel(len(b.parts), func(i int) { p.cage[b.parts[i]] = cageOf(&doc.Model.Parts[b.parts[i]]) })
	if !p.chooseReach() {
		return Result{}, errors.New("the high-poly model is not near its surface: the two must have the same place and scale")
	}
	if refine != nil && max(b.grid.Width, b.grid.Height) > 2*firstDraftSide {
		draft, err := p.bake(ctx, b.grid.Resized(firstDraftSide), 1, nil)
		if err != nil {
			return Result{}, err
		}
		draft.Draft = true
		refine(draft)
	}
	fineness := 1
	if options.Samples >= 4 {
		fineness = 2
	}
	return p.bake(ctx, b.grid, fineness, progress)
}

// projector finds the high model from the low one.
type projector struct {
	*baker
	high  *assets.Model
	scene *rays.Scene
	// cage has a direction for each corner that is shared across hard edges, so no detail falls between faces.
	cage  [][]mgl32.Vec3
	reach float32
}

func cageOf(part *assets.Part) []mgl32.Vec3 {
	// Making normals may split vertices, so the cage is kept by corner.
	smooth := assets.Part{Vertices: slices.Clone(part.Vertices), Indices: slices.Clone(part.Indices)}
	smooth.MakeNormals(135)
	cage := make([]mgl32.Vec3, len(smooth.Indices))
	for corner, index := range smooth.Indices {
		cage[corner] = smooth.Vertices[index].Normal
	}
	return cage
}

func (p *projector) outward(at assets.Point) mgl32.Vec3 {
	cage := p.cage[at.Part][3*at.Triangle:]
	return assets.Unit(cage[0].Mul(1 - at.B - at.C).Add(cage[1].Mul(at.B)).Add(cage[2].Mul(at.C)))
}

// chooseReach measures how far apart the models are, and reports whether they meet at all.
func (p *projector) chooseReach() bool {
	limit := p.size / 4
	if p.options.Distance > 0 {
		limit = min(p.options.Distance, 4*p.size)
	}
	var gaps []float32
	for _, at := range raster.Scatter(p.model, p.parts, 4096) {
		position := p.model.PositionAt(at)
		outward := p.outward(at)
		gap := limit
		for _, direction := range [2]mgl32.Vec3{outward, outward.Mul(-1)} {
			if hit, found := p.scene.Closest(position.Sub(direction.Mul(p.bias)), direction, gap); found {
				gap = hit.Distance
			}
		}
		if gap < limit {
			gaps = append(gaps, gap)
		}
	}
	if len(gaps) == 0 {
		return false
	}
	slices.Sort(gaps)
	p.reach = limit
	if p.options.Distance == 0 {
		// A few points always hit something far away, so the widest gaps are ignored.
		widest := gaps[len(gaps)*199/200]
		p.reach = max(1.5*widest, p.size/50)
	}
	return true
}

// find returns the high model's normal under a point, and its height above it.
func (p *projector) find(at assets.Point) (normal mgl32.Vec3, height float32, found bool) {
	position := p.model.PositionAt(at)
	outward := p.outward(at)
	for height = p.reach; height > -p.reach; height -= p.bias {
		hit, found := p.scene.Closest(position.Add(outward.Mul(height)), outward.Mul(-1), height+p.reach)
		if !found {
			break
		}
		// A face seen from behind belongs to a neighbour that the ray started in.
		height -= hit.Distance
		if !hit.Back {
			return p.high.NormalAt(hit.Point), height * outward.Dot(assets.Unit(p.model.NormalAt(at))), true
		}
	}
	return normal, 0, false
}

// bake casts fineness² rays for each texel of a grid.
func (p *projector) bake(ctx context.Context, grid textures.Grid, fineness int, progress stack.Progress) (Result, error) {
	if max(grid.Width, grid.Height)*fineness > textures.MaxSide {
		fineness = 1
	}
	layout := p.layout(textures.Grid{Width: grid.Width * fineness, Height: grid.Height * fineness})
	normals, heights := newField(grid, 3, p.options.Padding), newField(grid, 1, p.options.Padding)
	counts := make([]uint8, grid.Width*grid.Height)
	// A tile of the layout holds whole texels of the grid, so no two goroutines share one.
	err := eachTexel(ctx, layout, progress, func(t *texel) {
		x, y := t.x/fineness, t.y/fineness
		tangent := mgl32.Vec3{0, 0, 1}
		normal, height, found := p.find(t.Point)
		if found {
			tangent = layout.ToTangent(t.Point, normal)
		}
		count := &counts[y*grid.Width+x]
		*count++
		normals.blend(x, y, materials.RGB(tangent), 1/float32(*count))
		heights.blend(x, y, materials.RGB{height}, 1/float32(*count))
	})
	if err != nil {
		return Result{}, err
	}
	normals.change(func(v []float32) {
		n := assets.Unit(mgl32.Vec3(v))
		v[0], v[1], v[2] = textures.Normal{X: n[0], Y: n[1], Z: n[2]}.Encode()
	})
	p.normalise(heights)

	normalMap, heightMap := normals.image(), heights.image()
	result := p.newResult(normalMap, func(sheet *stack.Sheet) {
		layer := layers.HighPolyRole.New(layers.Channels{
			materials.Normal: {Picture: &layers.Picture{Name: "Baked normals", Image: normalMap}},
			materials.Height: {Picture: &layers.Picture{Name: "Baked height", Image: heightMap}},
		})
		putLayer(sheet, layer, min(1, len(sheet.Layers)))
	})
	result.Height = heightMap
	return result, nil
}

// normalise puts the highest point at 1. Depths are true to the material's
// parallax depth if they fit in it, and are squeezed if they do not.
func (p *projector) normalise(heights *field) {
	low, high := mgl32.InfPos, mgl32.InfNeg
	for i, height := range heights.values {
		if heights.covered[i] {
			low, high = min(low, height), max(high, height)
		}
	}
	textureWidth := math.Sqrt(float64(raster.SurfaceArea(p.model, p.parts) / raster.UVArea(p.model, p.parts, int(p.set))))
	depth := max(high-low, p.doc.MaterialOn(p.parts[0]).ParallaxDepth*float32(textureWidth), p.bias)
	heights.change(func(v []float32) { v[0] = 1 - (high-v[0])/depth })
}
