package export

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/textures"
	"patina/textures/noise"
)

// redrawMaterials lays the materials' textures on the object UVs, and fills in the places.
func (o *oven) redrawMaterials(ctx context.Context, layout *raster.Layout, conditions []presets.Condition) {
	var drawn []*textures.Tiled
	readers := make([][]*raster.Reader, len(o.used))
	for _, t := range []materials.Texture{materials.AlbedoMap, materials.OpticsMap, materials.ColorMap} {
		if o.Textures[t] = o.alreadyDrawn(t); o.Textures[t] == nil {
			o.Textures[t] = o.blank()
			drawn = append(drawn, o.Textures[t])
			for i, material := range o.used {
				readers[i] = append(readers[i], o.plan.reader(material, t, layout))
			}
		}
	}
	weathers := slices.ContainsFunc(conditions, func(c presets.Condition) bool { return c.Wear > 0 || c.Dust > 0 })
	placed := weathers || len(o.used) > 1
	if placed {
		o.places = o.blank()
	} else if drawn == nil {
		return
	}
	doc, using, weather := o.plan.Document, make([]int, len(o.plan.Document.Parts)), o.weather()
	for part, binding := range doc.Parts {
		using[part] = slices.Index(o.used, binding.Material)
	}
	layout.EachRun(ctx, func(run *raster.Run) {
		used := using[run.Points[0].Part]
		for i, into := range drawn {
			readers[used][i].Read(run)
			textures.Store(own(into, run), run.Colors)
		}
		if !placed {
			return
		}
		places := own(o.places, run)
		for i := range run.Points {
			binary.LittleEndian.PutUint16(places[4*i:], uint16(used))
		}
		if weathers {
			weather(places, run, o.translators[used].WearScale)
		}
	})
}

// alreadyDrawn returns a material texture that lies on the object UVs as it is, if there is one.
func (o *oven) alreadyDrawn(t materials.Texture) *textures.Tiled {
	p, id := o.plan, stack.MaterialID(o.used[0])
	first := p.Of(id)[t]
	differs := func(material int) bool {
		other := p.Materials[material][t]
		return area(other.Grid) > 1 || other.At(0, 0) != first.At(0, 0)
	}
	if !slices.ContainsFunc(o.used, differs) || len(o.used) == 1 && o.fits(first) && p.mayBeAtlas(id) && p.everyVertex(id, hasSameUVs) {
		return first
	}
	return nil
}

// weather returns a function that notes in places what dust and wear go by.
func (o *oven) weather() func(places []uint8, run *raster.Run, wearScale float32) {
	model, forms, detail := o.plan.Document.Model, o.spread(o.Textures[materials.FormsMap]), noise.Detail()
	longestSide := model.Bounds().LongestSide()
	return func(places []uint8, run *raster.Run, wearScale float32) {
		frames, normals := model.FramesAt(run.Points[0], int(materials.ObjectUV)), forms.From(run.X, run.Y)
		for i, at := range run.Points {
			n := mgl32.Vec3{float32(normals[4*i]) - 128, float32(normals[4*i+1]) - 128, float32(normals[4*i+2]) - 128}
			frames.ToModel(at, &n)
			places[4*i+2] = textures.SRGBByte(n[1] / textures.Sqrt(n[0]*n[0]+n[1]*n[1]+n[2]*n[2]))
			places[4*i+3] = store(materials.Triplanar(detail, 3, model.PositionAt(at).Mul(wearScale/longestSide), assets.Unit(model.NormalAt(at))))
		}
	}
}

// blankTile stands for those that have not been drawn on, which in a sparse layout is most.
var blankTile = new(textures.Tile)

func (o *oven) blank() *textures.Tiled {
	return &textures.Tiled{Grid: o.Grid, Tiles: slices.Repeat([]*textures.Tile{blankTile}, o.Count())}
}

// own returns a run's texels in a texture that started blank, for the one goroutine that draws their tile.
func own(t *textures.Tiled, run *raster.Run) []uint8 {
	if tile := &t.Tiles[t.TileAt(run.X, run.Y)]; *tile == blankTile {
		*tile = new(textures.Tile)
	}
	return t.From(run.X, run.Y)
}
