package export

import (
	"fmt"
	"sync"

	"patina/assets"
	"patina/assets/gltf"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/textures"
)

func init() {
	register(Target{
		Name: "gltf", Label: "glTF", MetalRough: true, order: 10, write: writeGLTF,
		Tip: "One GLB for Blender, the web and most engines, with the four conditions as material variants. Peak keeps its tiling, and the other three are baked.",
	})
}

// glb is a glTF file being built.
type glb struct {
	*job
	file *gltf.Writer
	// added finds the texture of an image that is in the file already.
	added map[textureKey]int
	// variants gives each binding's material in each condition.
	variants map[stack.Binding]*[presets.StateCount]int
}

func writeGLTF(j *job) error {
	doc := j.Document
	// A primitive has one set of tangents, which must be that of its normal map.
	model := editedModel(doc, func(b stack.Binding, vertices []assets.Vertex) {
		set := j.normalSet(b.Object)
		for i := range vertices {
			vertices[i].Tangent[0] = vertices[i].Tangent[set]
		}
	})
	g := &glb{j, gltf.NewWriter(model, 0), map[textureKey]int{}, map[stack.Binding]*[presets.StateCount]int{}}
	objects := j.usedObjects()
	for i, object := range objects {
		if err := g.addObject(object, j.progress.Step(i, len(objects))); err != nil {
			return err
		}
	}
	g.addVariants()
	j.note("Declining, decayed and dead are material variants, baked into the object UVs.")
	j.noteLost(append(j.lostToAnyTarget(), g.lost()...))
	return j.write(Names{}.Take(doc.Name)+".glb", g.file.Encode)
}

// normalSet is the material UVs, where relief can keep its tiling, unless the object has normals of its own.
func (p *Plan) normalSet(object int) materials.UVSet {
	if p.uses(stack.ObjectID(object), materials.Normal) {
		return materials.ObjectUV
	}
	return materials.MaterialUV
}

func (g *glb) addObject(object int, progress stack.Progress) error {
	c := g.Document.Conditions
	oven, err := g.newOven(object, progress.Between(0, 0.35), c.Peak, c.Declining, c.Decayed, c.Dead)
	if err != nil {
		return err
	}
	own, shapes := g.objectMaps(oven), map[int]gltf.Material{}
	for _, material := range oven.used {
		g.variants[stack.Binding{Material: material, Object: object}] = new([presets.StateCount]int)
		shapes[material] = g.shape(oven, own, material)
	}
	for state := range presets.StateCount {
		if err := g.addState(oven, state, shapes, own.emission); err != nil {
			return err
		}
		progress.Between(0.35, 1).Step(int(state), int(presets.StateCount)).Report(1)
	}
	g.noteDetailLost(oven)
	return nil
}

// addState adds a material in one condition for each that an object uses. Those that are baked share their maps.
func (g *glb) addState(oven *oven, state presets.State, shapes map[int]gltf.Material, emission *textures.Bytes) error {
	doc, condition := g.Document, *g.Document.Conditions.Of(state)
	recipes := gltfRecipesFor(oven.translators)
	baked := sync.OnceValues(func() ([]*textures.Bytes, error) { return oven.bake(g.ctx, condition, recipes) })
	for i, material := range oven.used {
		name := doc.Materials[material].Name
		on, maps := placement{set: materials.ObjectUV}, baked
		if state != presets.Peak {
			name = fmt.Sprintf("%s (%v)", name, state)
		} else if at, varies := oven.typicalPlace(material); varies == "" {
			on = g.onMaterial(material, doc.Materials[material].Tiling)
			maps = func() ([]*textures.Bytes, error) { return g.tiling(material, at).bake(g.ctx, condition, recipes) }
		} else {
			g.note("Peak is baked too for %s, since maps on the material UVs cannot show its %s.", name, varies)
		}
		images, err := maps()
		if err != nil {
			return err
		}
		m := shapes[material]
		m.Name = name
		g.setSurface(&m, oven.translators[i], condition, images, on)
		g.setEmission(&m, emission, glow(condition)*doc.Materials[material].EmissionMax)
		g.variants[stack.Binding{Material: material, Object: oven.object}][state] = len(g.file.Materials)
		g.file.Materials = append(g.file.Materials, m)
	}
	return g.ctx.Err()
}

func (g *glb) addVariants() {
	g.file.Use("KHR_materials_variants")
	for state := range presets.StateCount {
		listed := &g.file.Extensions.Variants.Variants
		*listed = append(*listed, gltf.Variant{Name: state.String()})
		for part, binding := range g.Document.Parts {
			primitive := g.file.Primitive(part)
			primitive.Material = &g.variants[binding][presets.Peak]
			mappings := &primitive.Extensions.Variants.Mappings
			*mappings = append(*mappings, gltf.Mapping{Material: g.variants[binding][state], Variants: []int{int(state)}})
		}
	}
}

func (g *glb) lost() (lost []string) {
	for b := range g.variants {
		material, object := stack.MaterialID(b.Material), stack.ObjectID(b.Object)
		if g.uses(object, materials.Height) || g.uses(material, materials.ReliefHeight) {
			lost = append(lost, "Height")
		}
		if g.showsTeam(b) {
			lost = append(lost, "a change of team colours")
		}
		switch g.Document.Materials[b.Material].Shader {
		case materials.Leaves:
			lost = append(lost, "light through leaves")
		case materials.Fire:
			lost = append(lost, "additive fire, which is blended instead")
		}
	}
	return lost
}
