package metalrough

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/stack/export"
	"patina/textures"
)

// shownAtPeak lists the object's channels that baked maps show when nothing has decayed.
var shownAtPeak = []materials.Channel{
	materials.Normal, materials.Height, materials.Emission, materials.Occlusion, materials.Faction, materials.Ageing, materials.Alpha,
}

// differing lists the objects' channels that are not the same at the places that would share a texel of the maps.
func (f *Fit) differing(p *export.Plan) (channels []materials.Channel) {
	doc := p.Document
	pairs := f.overlaps(p)
	joined := map[*textures.Tiled]*textures.Bytes{}
	valueAt := func(at assets.Point, t materials.Texture) textures.Color {
		tiled := p.OfPart(int(at.Part), t)
		if joined[tiled] == nil {
			joined[tiled] = tiled.Join()
		}
		uv := doc.Model.UVAt(at, int(materials.ObjectUV))
		return joined[tiled].Bilinear(uv[0], uv[1], [2]bool{})
	}
	for _, c := range shownAtPeak {
		info := c.Info()
		var plain, faint int
		for _, pair := range pairs {
			here, there := valueAt(pair[0], info.Texture), valueAt(pair[1], info.Texture)
			var gap float32
			for i := info.First; i < info.First+info.Components(); i++ {
				gap = max(gap, textures.Abs(here[i]-there[i]))
			}
			if gap > 0.3 {
				plain++
			}
			if gap > 0.08 {
				faint++
			}
		}
		// Carrying a picture to other UVs blurs it a little differently in each place, so a few always differ.
		if plain > overlapSamples/500 || faint > overlapSamples/20 {
			channels = append(channels, c)
		}
	}
	return channels
}

const overlapSamples = 16384

// overlaps pairs points of the surface with the other point that their texel of the maps would show.
func (f *Fit) overlaps(p *export.Plan) (pairs [][2]assets.Point) {
	const side, set = 512, int(materials.MaterialUV)
	model := f.tiledModel(p)
	parts := p.Document.PartsOf(stack.MaterialID(f.Material))
	layout := raster.New(model, parts, set, side, side)
	owners := make([]assets.Point, side*side)
	covered := make([]bool, side*side)
	layout.Each(func(x, y int, at assets.Point) {
		owners[y*side+x] = at
		covered[y*side+x] = true
	})
	for _, at := range raster.Scatter(model, parts, overlapSamples) {
		uv := model.UVAt(at, set)
		x, y := layout.TexelAt(uv, [2]bool{true, true})
		if !covered[y*side+x] {
			continue
		}
		if twin, found := pointWithUV(model, owners[y*side+x], uv); found {
			pairs = append(pairs, [2]assets.Point{at, twin})
		}
	}
	return pairs
}

// pointWithUV moves a point within its triangle to some material UVs, in whichever repeat of them is nearest.
func pointWithUV(model *assets.Model, near assets.Point, uv mgl32.Vec2) (_ assets.Point, found bool) {
	const set = int(materials.MaterialUV)
	a, b, c := model.Parts[near.Part].Corners(int(near.Triangle))
	edges := mgl32.Mat2FromCols(b.UV[set].Sub(a.UV[set]), c.UV[set].Sub(a.UV[set]))
	det := edges.Det()
	if det == 0 {
		return near, true // the whole triangle lies on one texel
	}
	step := uv.Sub(model.UVAt(near, set))
	for axis, v := range step {
		step[axis] = v - float32(math.Round(float64(v)))
	}
	near.B += mgl32.Mat2FromCols(step, edges.Col(1)).Det() / det
	near.C += mgl32.Mat2FromCols(edges.Col(0), step).Det() / det
	return near, min(near.B, near.C, 1-near.B-near.C) >= 0
}
