package export

import (
	"context"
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

// oven bakes what one object shows, in any condition, into maps on its own UVs.
type oven struct {
	// Plan flattens relief, at the size of the maps.
	*Plan
	object              int
	layout              *raster.Layout
	forms, light, zones *textures.Bytes
	// coats has an entry for each material that the object wears.
	coats map[int]*coat
	// emissionMax is what full emission in the maps stands for.
	emissionMax float32
	// modelSize is the longest side, which wear noise is scaled to.
	modelSize float32
}

// coat is a material ready to be read at any point of the object.
type coat struct {
	*translator
	albedo, optics, colormap *raster.Reader
}

func (j *job) newOven(object int) (o *oven, err error) {
	doc, id := j.Document, objectID(object)
	size, parts := j.bakedSize(object), doc.PartsOf(id)
	o = &oven{
		Plan:   NewPlan(j.Composite, Options{Flatten: true, ObjectSide: max(size.Width, size.Height)}),
		object: object, layout: raster.New(doc.Model, parts, int(materials.ObjectUV), size.Width, size.Height),
		coats: map[int]*coat{}, modelSize: doc.Model.Bounds().LongestSide(),
	}
	for t, into := range map[materials.Texture]**textures.Bytes{materials.FormsMap: &o.forms, materials.LightMap: &o.light, materials.ZonesMap: &o.zones} {
		if *into, err = o.Texels(j.ctx, id, t); err != nil {
			return nil, err
		}
		*into = mips.Resize(*into, size.Width, size.Height, t.MipRules(), [2]bool{})
	}
	makeUnit(o.forms)
	for _, material := range o.worn() {
		o.coats[material] = &coat{
			o.newTranslator(material),
			o.reader(material, materials.AlbedoMap, o.layout), o.reader(material, materials.OpticsMap, o.layout), o.reader(material, materials.ColorMap, o.layout),
		}
		o.emissionMax = max(o.emissionMax, doc.Materials[material].EmissionMax)
	}
	return o, nil
}

// worn lists the materials on the object.
func (o *oven) worn() (list []int) {
	for _, b := range o.Document.Parts {
		if b.Object == o.object && !slices.Contains(list, b.Material) {
			list = append(list, b.Material)
		}
	}
	return list
}

// bakedSize is that of the largest sheet on the object, unless the options choose one.
func (p *Plan) bakedSize(object int) textures.Grid {
	doc := p.Document
	size := doc.Objects[object].Grid()
	for _, part := range doc.PartsOf(objectID(object)) {
		m := &doc.Materials[doc.Parts[part].Material]
		size = textures.Grid{Width: max(size.Width, m.Width), Height: max(size.Height, m.Height)}
	}
	return p.fit(materials.ObjectUV, size)
}

// bake returns a padded map for each recipe.
func (o *oven) bake(ctx context.Context, c presets.Condition, recipes []recipe) ([]*textures.Bytes, error) {
	set, model := newMapSet(o.layout.Grid, recipes), o.Document.Model
	coats := make([]*coat, len(model.Parts))
	for part, binding := range o.Document.Parts {
		coats[part] = o.coats[binding.Material]
	}
	o.layout.Each(func(x, y int, at assets.Point) {
		if ctx.Err() != nil {
			return
		}
		coat, forms := coats[at.Part], o.forms.At(x, y)
		bumped := mgl32.Vec3{float32(forms[0]) - 128, float32(forms[1]) - 128, float32(forms[2]) - 128}
		frame, colormap := model.FrameAt(at, int(materials.ObjectUV)), texelAt(coat.colormap, at)
		blotch := materials.Triplanar(noise.Detail(), 3, model.PositionAt(at).Mul(coat.WearScale/o.modelSize), assets.Unit(frame.Col(2)))
		texels := materials.Texels{
			Albedo: texelAt(coat.albedo, at), Optics: texelAt(coat.optics, at), Colormap: [3]uint8(colormap[:]),
			Light: *o.light.At(x, y), Zones: *o.zones.At(x, y), Detail: [4]uint8{3: textures.Quantize[uint8](blotch)},
		}
		p := coat.translate(&texels, c, assets.Unit(frame.Mul3x1(bumped))[1])
		p[normalX], p[normalY], p[normalYDown], p[normalZ], p[height] = forms[0], forms[1], -max(forms[1], 1), forms[2], forms[3]
		for i, v := range texels.Light[:3] {
			p[emissionRed+quantity(i)] = textures.SRGBByte(textures.LinearOfByte[v] * glow(c) * coat.EmissionMax / max(o.emissionMax, 1))
		}
		set.store(x, y, &p)
	})
	for _, b := range set.maps {
		o.pad(objectID(o.object), b)
	}
	return set.maps, ctx.Err()
}

func texelAt(r *raster.Reader, at assets.Point) (texel [4]uint8) {
	if top := r.Chain[0]; len(top.Pix) == 4 {
		return *top.At(0, 0)
	}
	for i, v := range r.At(at) {
		texel[i] = textures.Quantize[uint8](v)
	}
	return texel
}

func glow(c presets.Condition) float32 {
	if c.Dead {
		return 0
	}
	return c.Glow
}

func (p *Plan) partsWearing(b stack.Binding) (parts []int) {
	for part, binding := range p.Document.Parts {
		if binding == b {
			parts = append(parts, part)
		}
	}
	return parts
}
