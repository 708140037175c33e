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

// NewObject readies an object to be baked in some conditions. Its maps may grow up to some side to keep their detail.
func NewObject(
	ctx context.Context, p *export.Plan, index, largest int, progress stack.Progress, conditions ...presets.Condition,
) (*Object, error) {
	doc := p.Document
	id := stack.ObjectID(index)
	size := bakedSize(p, index, largest)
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

// enoughKept is the share of a material's resolution that counts as all of it.
const enoughKept = 0.95

// bakedSize keeps the materials' detail, by growing up to four times, unless the options choose a size.
func bakedSize(p *export.Plan, object, largest int) textures.Grid {
	size := sheetsSize(p, object)
	if p.ObjectSide != 0 || p.KeepSizes {
		return p.Fit(materials.ObjectUV, size)
	}
	for range 2 {
		if side := 2 * max(size.Width, size.Height); side <= largest && leastKept(p, object, size) < enoughKept {
			size = size.Resized(side)
		}
	}
	return size
}

// sheetsSize is that of the largest sheet on the object.
func sheetsSize(p *export.Plan, object int) textures.Grid {
	size := p.Document.Objects[object].Grid()
	for _, material := range materialsOn(p, object) {
		m := &p.Document.Materials[material]
		size = textures.Grid{Width: max(size.Width, m.Width), Height: max(size.Height, m.Height)}
	}
	return size
}

// ResolutionNote tells the artist how much of each material's resolution the maps keep.
func (o *Object) ResolutionNote() string {
	doc := o.plan.Document
	var losses []string
	least := float32(1)
	for _, m := range o.Materials {
		if kept := resolutionKept(o.plan, o.Binding(m), o.Grid); kept > 0 && kept < enoughKept {
			losses = append(losses, fmt.Sprintf("%s %.0f%%", doc.Materials[m.Index].Name, max(100*kept, 1)))
			least = min(least, kept)
		}
	}
	baked := fmt.Sprintf("%s is baked at %d×%d", doc.Objects[o.Index].Name, o.Width, o.Height)
	if losses == nil {
		return baked + ", which keeps all of its detail."
	}
	remedy := "No size would keep it all"
	needed := math.Exp2(math.Ceil(math.Log2(enoughKept * float64(max(o.Width, o.Height)) / float64(least))))
	if needed <= textures.MaxSide {
		remedy = fmt.Sprintf("A size of %.0f would keep it all", needed)
	}
	return fmt.Sprintf("%s, which keeps this much of each material's resolution: %s. %s.", baked, strings.Join(losses, ", "), remedy)
}

// resolutionKept compares the texels along a side of the surface, as baked and as a material has them.
func resolutionKept(p *export.Plan, b stack.Binding, size textures.Grid) float32 {
	drawn := p.Materials[b.Material]
	texels := max(area(drawn[materials.AlbedoMap].Grid), area(drawn[materials.OpticsMap].Grid))
	if texels == 1 {
		return 1
	}
	model := p.Document.Model
	parts := p.PartsUsing(b)
	repeats := mgl32.Abs(p.Document.Materials[b.Material].Tiling.Matrix().Det())
	own := texels * repeats * raster.UVArea(model, parts, int(materials.MaterialUV))
	baked := area(size) * raster.UVArea(model, parts, int(materials.ObjectUV))
	return textures.Sqrt(baked / own)
}

func leastKept(p *export.Plan, object int, size textures.Grid) float32 {
	least := float32(1)
	for _, material := range materialsOn(p, object) {
		if kept := resolutionKept(p, stack.Binding{Material: material, Object: object}, size); kept > 0 {
			least = min(least, kept)
		}
	}
	return least
}
