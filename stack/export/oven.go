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
	"patina/textures/mips"
	"patina/textures/noise"
)

// oven holds all that one object shows, redrawn on its own UVs, from which maps are baked.
type oven struct {
	sheaf
	// plan flattens relief, at the size of the maps.
	plan   *Plan
	object int
	// worn lists the materials on the object, in the order of the translators.
	worn []int
	// emissionMax is what full emission in the maps stands for.
	emissionMax float32
}

// newOven readies an object to be baked in some conditions.
func (j *job) newOven(object int, conditions ...presets.Condition) (o *oven, err error) {
	doc, size := j.Document, j.bakedSize(object)
	o = &oven{sheaf: newSheaf(size), object: object, worn: j.wornBy(object)}
	o.plan = j.Next(j.Composite, Options{Flatten: true, ObjectSide: max(size.Width, size.Height)})
	for _, t := range []materials.Texture{materials.FormsMap, materials.LightMap, materials.ZonesMap} {
		if o.Textures[t], err = o.objectTexture(j.ctx, t); err != nil {
			return nil, err
		}
	}
	o.padding = o.plan.paddingFor(padKey{stack.ObjectID(object), size})
	for _, material := range o.worn {
		o.emissionMax = max(o.emissionMax, doc.Materials[material].EmissionMax)
	}
	for _, material := range o.worn {
		o.translators = append(o.translators, j.newTranslator(material, o.emissionMax))
	}
	layout := raster.New(doc.Model, doc.PartsOf(stack.ObjectID(object)), int(materials.ObjectUV), size.Width, size.Height)
	o.redrawMaterials(j.ctx, layout, conditions)
	return o, j.ctx.Err()
}

func (o *oven) objectTexture(ctx context.Context, t materials.Texture) (*textures.Tiled, error) {
	id := stack.ObjectID(o.object)
	drawn := o.plan.Of(id)
	if o.plan.foldedInto(id, t) == nil && (drawn.IsNeutral(t) || t != materials.FormsMap && o.fits(drawn[t])) {
		return drawn[t], nil
	}
	b, err := o.plan.Texels(ctx, id, t)
	if err != nil {
		return nil, err
	}
	if b = mips.Resize(b, o.Width, o.Height, t.MipRules(), [2]bool{}); t == materials.FormsMap {
		makeUnit(b)
	}
	return textures.Cut(b), nil
}

// redrawMaterials lays the materials' textures on the object UVs, and fills in the places.
func (o *oven) redrawMaterials(ctx context.Context, layout *raster.Layout, conditions []presets.Condition) {
	var drawn []*textures.Tiled
	readers := make([][]*raster.Reader, len(o.worn))
	for _, t := range []materials.Texture{materials.AlbedoMap, materials.OpticsMap, materials.ColorMap} {
		if o.Textures[t] = o.alreadyDrawn(t); o.Textures[t] == nil {
			o.Textures[t] = o.blank()
			drawn = append(drawn, o.Textures[t])
			for i, material := range o.worn {
				readers[i] = append(readers[i], o.plan.reader(material, t, layout))
			}
		}
	}
	weathers := slices.ContainsFunc(conditions, func(c presets.Condition) bool { return c.Wear > 0 || c.Dust > 0 })
	placed := weathers || len(o.worn) > 1
	if placed {
		o.places = o.blank()
	} else if drawn == nil {
		return
	}
	doc, wearing, weather := o.plan.Document, make([]int, len(o.plan.Document.Parts)), o.weather()
	for part, binding := range doc.Parts {
		wearing[part] = slices.Index(o.worn, binding.Material)
	}
	layout.Each(func(x, y int, at assets.Point) {
		if ctx.Err() != nil {
			return
		}
		worn := wearing[at.Part]
		if drawn != nil {
			spot := readers[worn][0].Find(at)
			for i, into := range drawn {
				readTexel(own(into, x, y), readers[worn][i], spot)
			}
		}
		if placed {
			place := own(o.places, x, y)
			if binary.LittleEndian.PutUint16(place[:], uint16(worn)); weathers {
				place[2], place[3] = weather(x, y, at, o.translators[worn].WearScale)
			}
		}
	})
}

// alreadyDrawn returns a material texture that lies on the object UVs as it is, if there is one.
func (o *oven) alreadyDrawn(t materials.Texture) *textures.Tiled {
	p, id := o.plan, stack.MaterialID(o.worn[0])
	first := p.Of(id)[t]
	differs := func(material int) bool {
		other := p.Materials[material][t]
		return area(other.Grid) > 1 || other.At(0, 0) != first.At(0, 0)
	}
	if !slices.ContainsFunc(o.worn, differs) || len(o.worn) == 1 && o.fits(first) && p.mayBeAtlas(id) && p.everyVertex(id, hasSameUVs) {
		return first
	}
	return nil
}

// weather returns what dust and wear go by at a texel: how far it faces up, and a noise.
func (o *oven) weather() func(x, y int, at assets.Point, wearScale float32) (up, blotch uint8) {
	model, forms, detail := o.plan.Document.Model, o.spread(o.Textures[materials.FormsMap]), noise.Detail()
	longestSide := model.Bounds().LongestSide()
	return func(x, y int, at assets.Point, wearScale float32) (up, blotch uint8) {
		form := forms.From(x, y)
		bumped := model.FromTangent(at, int(materials.ObjectUV), mgl32.Vec3{float32(form[0]) - 128, float32(form[1]) - 128, float32(form[2]) - 128})
		wear := materials.Triplanar(detail, 3, model.PositionAt(at).Mul(wearScale/longestSide), assets.Unit(model.NormalAt(at)))
		return textures.SRGBByte(assets.Unit(bumped)[1]), textures.Quantize[uint8](wear)
	}
}

// blankTile stands for those that have not been drawn on, which in a sparse layout is most.
var blankTile = new(textures.Tile)

func (o *oven) blank() *textures.Tiled {
	return &textures.Tiled{Grid: o.Grid, Tiles: slices.Repeat([]*textures.Tile{blankTile}, o.Count())}
}

// own points to a texel of a texture that started blank, for the one goroutine that draws its tile.
func own(t *textures.Tiled, x, y int) *[4]uint8 {
	if tile := &t.Tiles[t.TileAt(x, y)]; *tile == blankTile {
		*tile = new(textures.Tile)
	}
	return (*[4]uint8)(t.From(x, y))
}

func readTexel(texel *[4]uint8, r *raster.Reader, at raster.Spot) {
	if top := r.Chain[0]; len(top.Pix) == 4 {
		*texel = *top.At(0, 0)
		return
	}
	var color textures.Color
	r.Read(&color, at)
	for i := range color {
		texel[i] = uint8(color[i]*255 + 0.5)
	}
}

// wornBy lists the materials on an object.
func (p *Plan) wornBy(object int) (list []int) {
	for _, b := range p.Document.Parts {
		if b.Object == object && !slices.Contains(list, b.Material) {
			list = append(list, b.Material)
		}
	}
	return list
}

// bakedSize is that of the largest sheet on the object, unless the options choose one.
func (p *Plan) bakedSize(object int) textures.Grid {
	doc := p.Document
	size := doc.Objects[object].Grid()
	for _, part := range doc.PartsOf(stack.ObjectID(object)) {
		m := &doc.Materials[doc.Parts[part].Material]
		size = textures.Grid{Width: max(size.Width, m.Width), Height: max(size.Height, m.Height)}
	}
	return p.fit(materials.ObjectUV, size)
}

func (p *Plan) partsWearing(b stack.Binding) (parts []int) {
	for part, binding := range p.Document.Parts {
		if binding == b {
			parts = append(parts, part)
		}
	}
	return parts
}
