package metalrough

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
)

// redrawMaterials lays the materials' textures on the object UVs, and fills in the attributes.
func (o *Object) redrawMaterials(ctx context.Context, layout *raster.Layout, conditions []presets.Condition) {
	var redrawn []*textures.Tiled
	readers := make([][]*raster.Reader, len(o.Materials))
	decays := slices.ContainsFunc(conditions, func(c presets.Condition) bool { return !c.IsPristine() })
	for _, t := range shadedTextures(materials.MaterialUV) {
		if t.Simulated() && !decays {
			continue
		}
		if texture := o.alreadyDrawn(t); texture != nil {
			o.textures[t] = texture
			continue
		}
		o.textures[t] = o.blank()
		redrawn = append(redrawn, o.textures[t])
		for i, m := range o.Materials {
			readers[i] = append(readers[i], o.plan.Reader(m.Index, t, layout))
		}
	}
	needsAttributes := decays || len(o.Materials) > 1
	if !needsAttributes && redrawn == nil {
		return
	}
	if needsAttributes {
		o.attributes = o.blank()
	}
	if decays && slices.ContainsFunc(o.Materials, func(m *Material) bool { return m.weathering != nil }) {
		o.noises = o.blank()
	}
	model := o.plan.Document.Model
	longestSide := model.Bounds().LongestSide()
	detail := o.plan.Document.Stage.DetailTexture()
	materialOfPart := make([]int, len(o.plan.Document.Parts))
	for part, binding := range o.plan.Document.Parts {
		materialOfPart[part] = slices.IndexFunc(o.Materials, func(m *Material) bool { return m.Index == binding.Material })
	}
	storeDecayInputs := o.decayInputs()
	layout.EachRun(ctx, func(run *raster.Run) {
		material := materialOfPart[run.Points[0].Part]
		for i, into := range redrawn {
			readers[material][i].Read(run)
			textures.Store(writable(into, run), run.Colors)
		}
		if !needsAttributes {
			return
		}
		attributes := writable(o.attributes, run)
		for i := range run.Points {
			binary.LittleEndian.PutUint16(attributes[4*i+materialIndex:], uint16(material))
		}
		if decays {
			storeDecayInputs(attributes, run, o.Materials[material].WearScale)
		}
		if m := o.Materials[material]; decays && m.weathering != nil {
			storeWeatherNoise(writable(o.noises, run), run, model, detail, o.Grid, m.WearScale/longestSide)
		}
	})
}

// alreadyDrawn returns a material texture that lies on the object UVs as it is, if there is one.
func (o *Object) alreadyDrawn(t materials.Texture) *textures.Tiled {
	p := o.plan
	id := stack.MaterialID(o.Materials[0].Index)
	first := p.Of(id)[t]
	differs := func(m *Material) bool {
		other := p.Materials[m.Index][t]
		return !other.IsFlat() || other.At(0, 0) != first.At(0, 0)
	}
	if !slices.ContainsFunc(o.Materials, differs) {
		return first
	}
	if len(o.Materials) == 1 && o.fits(first) && p.MayBeAtlas(id) && p.SharesUVs(id) {
		return first
	}
	return nil
}

// decayInputs returns a function that stores in a run's attributes what dust and wear go by.
func (o *Object) decayInputs() func(attributes []uint8, run *raster.Run, wearScale float32) {
	model := o.plan.Document.Model
	longestSide := model.Bounds().LongestSide()
	forms := o.spread(o.textures[materials.FormsMap])
	detail := o.plan.Document.Stage.DetailTexture()
	return func(attributes []uint8, run *raster.Run, wearScale float32) {
		frames := model.FramesAt(run.Points[0], int(materials.ObjectUV))
		normals := forms.From(run.X, run.Y)
		for i, at := range run.Points {
			n := mgl32.Vec3{float32(normals[4*i]) - 128, float32(normals[4*i+1]) - 128, float32(normals[4*i+2]) - 128}
			frames.ToModel(at, &n)
			attributes[4*i+upFacing] = textures.SRGBByte(n[1] / textures.Sqrt(n[0]*n[0]+n[1]*n[1]+n[2]*n[2]))
			position := model.PositionAt(at).Mul(wearScale / longestSide)
			attributes[4*i+wearNoise] = store(materials.Triplanar(detail, 3, position, assets.Unit(model.NormalAt(at))))
		}
	}
}

// blankTile stands for those that have not been drawn on, which in a sparse layout is most.
var blankTile = new(textures.Tile)

func (o *Object) blank() *textures.Tiled {
	return &textures.Tiled{Grid: o.Grid, Tiles: slices.Repeat([]*textures.Tile{blankTile}, o.Count())}
}

// writable returns a run's texels in a texture that started blank, for the one goroutine that draws their tile.
func writable(t *textures.Tiled, run *raster.Run) []uint8 {
	if tile := &t.Tiles[t.TileAt(run.X, run.Y)]; *tile == blankTile {
		*tile = new(textures.Tile)
	}
	return t.From(run.X, run.Y)
}
