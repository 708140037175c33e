package metalrough

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/raster"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/stack/export"
	"patina/textures"
	"patina/textures/mips"
)

// Object holds all that one object shows, redrawn on its own UVs, from which maps are baked.
type Object struct {
	TextureSet
	// Index is the object's in the document.
	Index int
	// EmissionMax is what full emission in the maps stands for.
	EmissionMax float32
	// plan flattens relief, at the size of the maps.
	plan *export.Plan
}

// NewObject readies an object to be baked in some conditions.
func NewObject(ctx context.Context, p *export.Plan, index int, progress stack.Progress, conditions ...presets.Condition) (*Object, error) {
	doc := p.Document
	id := stack.ObjectID(index)
	size := bakedSize(p, index)
	o := &Object{
		TextureSet: newTextureSet(size),
		Index:      index,
		plan:       p.Next(p.Composite, export.Options{Flatten: true, ObjectSide: max(size.Width, size.Height)}),
	}
	for _, t := range shadedTextures(materials.ObjectUV) {
		texture, err := o.ownTexture(ctx, t)
		if err != nil {
			return nil, err
		}
		o.textures[t] = texture
	}
	progress.Report(0.5)
	o.padding = o.plan.Padding(id, size)
	used := materialsOn(p, index)
	for _, material := range used {
		o.EmissionMax = max(o.EmissionMax, doc.Materials[material].EmissionMax)
	}
	for _, material := range used {
		o.Materials = append(o.Materials, newMaterial(p, material, o.EmissionMax))
	}
	layout := raster.New(doc.Model, doc.PartsOf(id), int(materials.ObjectUV), size.Width, size.Height)
	o.redrawMaterials(ctx, layout, conditions)
	progress.Report(1)
	return o, ctx.Err()
}

// Binding is that of the parts where a material is on the object.
func (o *Object) Binding(m *Material) stack.Binding {
	return stack.Binding{Material: m.Index, Object: o.Index}
}

// Flattens reports whether a material's relief was resampled into the object's normals.
func (o *Object) Flattens(m *Material) bool {
	return o.plan.Relief(m.Index).Handling == export.ReliefFlattened
}

// ownTexture is one of the object's textures at the size of the maps, with relief folded in.
func (o *Object) ownTexture(ctx context.Context, t materials.Texture) (*textures.Tiled, error) {
	id := stack.ObjectID(o.Index)
	drawn := o.plan.Of(id)
	if o.plan.FoldedInto(id, t) == nil && (drawn.IsNeutral(t) || t != materials.FormsMap && o.fits(drawn[t])) {
		return drawn[t], nil
	}
	b, err := o.plan.Texels(ctx, id, t)
	if err != nil {
		return nil, err
	}
	b = mips.Resize(b, o.Width, o.Height, t.MipRules(), [2]bool{})
	if t == materials.FormsMap {
		export.MakeUnit(b)
	}
	return textures.Cut(b), nil
}

func materialsOn(p *export.Plan, object int) (list []int) {
	for _, b := range p.Bindings() {
		if b.Object == object {
			list = append(list, b.Material)
		}
	}
	return list
}

// bakedSize is that of the largest sheet on the object, unless the options choose one.
func bakedSize(p *export.Plan, object int) textures.Grid {
	size := p.Document.Objects[object].Grid()
	for _, material := range materialsOn(p, object) {
		m := &p.Document.Materials[material]
		size = textures.Grid{Width: max(size.Width, m.Width), Height: max(size.Height, m.Height)}
	}
	return p.Fit(materials.ObjectUV, size)
}

// ResolutionNote tells the artist how much of each material's resolution the maps keep.
func (o *Object) ResolutionNote() string {
	const enough = 0.95
	doc := o.plan.Document
	var losses []string
	least := float32(1)
	for _, m := range o.Materials {
		if kept := o.resolutionKept(m); kept > 0 && kept < enough {
			losses = append(losses, fmt.Sprintf("%s %.0f%%", doc.Materials[m.Index].Name, max(100*kept, 1)))
			least = min(least, kept)
		}
	}
	baked := fmt.Sprintf("%s is baked at %d×%d", doc.Objects[o.Index].Name, o.Width, o.Height)
	if losses == nil {
		return baked + ", which keeps all of its detail."
	}
	remedy := "No size would keep it all"
	needed := math.Exp2(math.Ceil(math.Log2(enough * float64(max(o.Width, o.Height)) / float64(least))))
	if needed <= textures.MaxSide {
		remedy = fmt.Sprintf("A size of %.0f would keep it all", needed)
	}
	return fmt.Sprintf("%s, which keeps this much of each material's resolution: %s. %s.", baked, strings.Join(losses, ", "), remedy)
}

// resolutionKept compares the texels along a side of the surface, as baked and as a material has them.
func (o *Object) resolutionKept(m *Material) float32 {
	drawn := o.plan.Materials[m.Index]
	texels := max(area(drawn[materials.AlbedoMap].Grid), area(drawn[materials.OpticsMap].Grid))
	if texels == 1 {
		return 1
	}
	model := o.plan.Document.Model
	parts := o.plan.PartsUsing(o.Binding(m))
	own := texels * mgl32.Abs(m.Tiling.Matrix().Det()) * raster.UVArea(model, parts, int(materials.MaterialUV))
	baked := area(o.Grid) * raster.UVArea(model, parts, int(materials.ObjectUV))
	return textures.Sqrt(baked / own)
}
