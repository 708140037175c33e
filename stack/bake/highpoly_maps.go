package bake

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
)

// derive makes a field with a value for each texel of the object.
func (o *objectBake) derive(components int, value func(texel int) materials.RGB) *field {
	f := newField(o.grid, components, o.options.Padding)
	copy(f.covered, o.normals.covered)
	textures.Bands(f.Height, func(top, bottom int) {
		for i := top * f.Width; i < bottom*f.Width; i++ {
			if f.covered[i] {
				v := value(i)
				copy(f.at(i), v[:])
			}
		}
	})
	return f
}

func (o *objectBake) normalMap() textures.Image {
	return o.derive(3, func(i int) (stored materials.RGB) {
		n := o.normals.at(i)
		stored[0], stored[1], stored[2] = textures.Normal{X: n[0], Y: n[1], Z: n[2]}.Encode()
		return stored
	}).image()
}

// textureWidth is the length on the model of the whole texture's width.
func (o *objectBake) textureWidth() float32 {
	return float32(math.Sqrt(float64(raster.SurfaceArea(o.model, o.parts) / raster.UVArea(o.model, o.parts, objectSet))))
}

// parallaxDepth is how far Height 0 lies under the surface.
func (o *objectBake) parallaxDepth() float32 {
	return max(o.doc.MaterialOn(o.parts[0]).ParallaxDepth*o.textureWidth(), o.bias)
}

// heightMap puts the highest point at 1. Depths are true to the material's
// parallax depth if they fit in it, and are squeezed if they do not.
func (o *objectBake) heightMap() textures.Image {
	low, high := mgl32.InfPos, mgl32.InfNeg
	for i, height := range o.heights {
		if o.normals.covered[i] {
			low, high = min(low, height), max(high, height)
		}
	}
	depth := max(high-low, o.parallaxDepth())
	return o.derive(1, func(i int) materials.RGB { return materials.RGB{1 - (high-o.heights[i])/depth} }).image()
}

// parallaxMap is the height for the Height channel. Parallax can only push the surface in, and reads past
// an island's border where it does. So this holds only what lies under the model's own surface, and is
// flat along edges and borders, which keeps the outline sharp.
func (o *objectBake) parallaxMap() textures.Image {
	const steepest = 0.2 // parallax moves a texel by at most five times its depth
	width, height := o.grid.Width, o.grid.Height
	outside := make([]bool, width*height)
	for i, covered := range o.normals.covered {
		x, y := i%width, i/width
		outside[i] = !covered || x == 0 || y == 0 || x == width-1 || y == height-1
	}
	nearestOutside := textures.NewPadding(width, height, outside, textures.Everywhere)
	texelWidth := o.textureWidth() / float32(max(width, height))
	full := o.parallaxDepth()
	return o.derive(1, func(i int) materials.RGB {
		border := int(nearestOutside[i])
		toBorder := mgl32.Vec2{float32(i%width - border%width), float32(i/width - border/width)}.Len() * texelWidth
		depth := min(max(-o.heights[i], 0)*o.flatness[i], steepest*toBorder)
		return materials.RGB{1 - depth/full}
	}).image()
}

// idMap blends no colours, so that each stays a code. Where rays missed it takes the nearest.
func (o *objectBake) idMap() textures.Image {
	f := o.derive(3, func(i int) materials.RGB {
		if !o.found[i] {
			return materials.RGB{}
		}
		stored := o.colorOf(o.hits[i]).SRGB()
		return materials.RGB{float32(stored[0]), float32(stored[1]), float32(stored[2])}.Scale(1.0 / 255)
	})
	copy(f.covered, o.found)
	return textures.Convert[uint8](f.image())
}

// curvatureMap is that of the model under the baked normals.
func (o *objectBake) curvatureMap(ctx context.Context, progress stack.Progress) (textures.Image, error) {
	bumps := o.newBumps()
	layout := o.layout(o.grid)
	layout.EachRun(ctx, func(run *raster.Run) {
		frames := o.model.FramesAt(run.Points[0], objectSet)
		for i, p := range run.Points {
			texel := run.Y*o.grid.Width + run.X + i
			normal := mgl32.Vec3(o.normals.at(texel))
			frames.ToModel(p, &normal)
			bumps.add(texel, p, normal)
		}
	})
	bumps.pad(o.normals.covered)
	c := o.newCurvature(bumps, o.options.EdgeWidth)
	c.withinParts = true
	b := *o.baker
	b.measure = exact(1, c.at)
	f, err := b.gather(ctx, layout, 1, progress, nil)
	if err != nil {
		return nil, err
	}
	return f.image(), nil
}

// occlusionMap shares out the rays of a map of the usual size among the texels of a larger one,
// since the noise that shows on the model depends on the rays for each area of it.
func (o *objectBake) occlusionMap(ctx context.Context, progress stack.Progress) (textures.Image, error) {
	const fewest = 8
	options := o.options
	options.Distance = options.OcclusionDistance
	sharedOut := options.Samples * stack.DefaultSide * stack.DefaultSide / (o.grid.Width * o.grid.Height)
	samples := min(options.Samples, max(sharedOut, fewest))
	f, err := o.onHighPoly(ctx, o.high.occlusion(options), o.grid, samples, progress)
	if err != nil {
		return nil, err
	}
	return f.image(), nil
}

func (o *objectBake) centreOf(texel int) mgl32.Vec2 {
	x, y := texel%o.grid.Width, texel/o.grid.Width
	return mgl32.Vec2{(float32(x) + 0.5) / float32(o.grid.Width), (float32(y) + 0.5) / float32(o.grid.Height)}
}

// thicknessMap is measured on fewer texels than it has, since it changes slowly and its rays are long.
func (o *objectBake) thicknessMap(ctx context.Context, progress stack.Progress) (textures.Image, error) {
	side := max(o.grid.Width, o.grid.Height)
	coarse := o.grid.Resized(min(side, max(side/4, 512)))
	f, err := o.onHighPoly(ctx, o.high.thickness(Options{}), coarse, (o.options.Samples+3)/4, progress)
	if err != nil {
		return nil, err
	}
	f.padding = textures.Everywhere
	small := f.image()
	return o.derive(1, func(i int) materials.RGB { return sampleAt(small, o.centreOf(i)) }).image(), nil
}

// onHighPoly takes a measure at the high-poly's point for each texel. Texels that have none
// are left to the padding.
func (o *objectBake) onHighPoly(
	ctx context.Context, m measure, grid textures.Grid, samples int, progress stack.Progress,
) (*field, error) {
	found := make([]bool, grid.Width*grid.Height)
	b := *o.baker
	b.measure = m
	b.probe = func(l lattice, pass int) probe {
		probe := m.probe(l, pass)
		return func(t *texel) materials.RGB {
			hit, ok := o.hitOf(t, grid)
			if !ok {
				return materials.RGB{}
			}
			found[t.y*grid.Width+t.x] = true
			t.Point = hit
			return probe(t)
		}
	}
	f, err := b.gather(ctx, o.layout(grid), samples, progress, nil)
	if err != nil {
		return nil, err
	}
	f.covered = found
	if samples < draftSamples {
		f.samples = 1 // so few rays cannot tell an edge from their own pattern, so the filter averages all
	}
	return f.filtered(false), nil
}

// hitOf is the high-poly's point for a texel of any grid.
func (o *objectBake) hitOf(t *texel, grid textures.Grid) (_ assets.Point, found bool) {
	if grid == o.grid {
		i := t.y*grid.Width + t.x
		return o.hits[i], o.found[i]
	}
	hit, found := o.find(t.Point, o.direction(t.Point))
	return hit.Point, found
}
