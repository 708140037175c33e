package export

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"patina/assets"
	"patina/assets/collada"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/stack/export/zeroad"
	"patina/stack/manifest"
	"patina/textures"
	"patina/textures/dds"
	"patina/textures/mips"
	"patina/textures/noise"
)

func init() {
	register(Target{Name: "0ad", Label: "0 A.D. mod", Compressed: true, lacksPlane: true, order: 20, write: writeMod,
		Tip: "A whole mod: the mesh, the stack, its shader, an actor for each condition and a map that shows them."})
}

// mod is a 0 A.D. export under way.
type mod struct {
	*job
	zeroad.Files
	name  string
	place zeroad.Placing
}

func writeMod(j *job) error {
	doc := j.Document
	light, err := doc.Stage.Light()
	if err != nil {
		return err
	}
	j.Normals, j.GreenDown = manifest.PNG, false // as the shader reads them
	m := &mod{job: j, name: zeroad.Slug(doc.Name, "patina"), place: zeroad.Place(doc)}
	m.Files = zeroad.NewMod(m.name, doc.Name)
	shared := map[string]string{}
	if shared[zeroad.DetailSampler], err = m.addTexture("detail.png", dds.Uncompressed(mips.Chain(noise.Detail(), mips.Rules{}))); err != nil {
		return err
	}
	if shared[zeroad.SkySampler], err = m.addTexture("sky.png", dds.Uncompressed([]*textures.Bytes{zeroad.Sky(doc.Stage, light)})); err != nil {
		return err
	}
	items, err := m.addConditions(shared)
	if err != nil {
		return err
	}
	m.AddScenario(m.name, doc.Name, items, doc.Stage, light, m.place)
	stock, err := m.addStock()
	if err != nil {
		return err
	}
	m.AddScenario(m.name+"_stock", doc.Name+", beside its stock version", []string{items[j.Condition], stock}, doc.Stage, light, m.place)
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		if err := j.write(name, m.Files[name]); err != nil {
			return err
		}
	}
	m.explain()
	return nil
}

func (m *mod) explain() {
	m.note("Make this folder mods/%s in 0 A.D.'s user folder, enable it, and open the demo scenario %[1]s.", m.name)
	m.note("The mod ships the stage's sky, properly blurred, and scales it to each map's ambient colour.")
	if m.place.Scale != 1 {
		m.note("The mesh is scaled by %.3g, to the size of the game's houses.", m.place.Scale)
	}
	m.note("The game's shader leaves out parallax and flicker.")
}

// bindings lists the pairs of a material and an object that parts use.
func (m *mod) bindings() (list []stack.Binding) {
	for _, binding := range m.Document.Parts {
		if !slices.Contains(list, binding) {
			list = append(list, binding)
		}
	}
	return list
}

// addConditions adds an item for each condition, and returns their names.
func (m *mod) addConditions(shared map[string]string) (items []string, err error) {
	doc, sheets := m.Document, map[stack.SheetID]map[string]string{}
	var pieces [presets.StateCount][]zeroad.Actor
	used, progress := m.usedSheets(), m.stage(0.4)
	for i, id := range used {
		if sheets[id], err = m.addSheet(id, progress.Step(i, len(used))); err != nil {
			return nil, err
		}
	}
	for i, binding := range m.bindings() {
		bound := maps.Clone(shared)
		maps.Copy(bound, sheets[binding.Sheet(materials.MaterialUV)])
		maps.Copy(bound, sheets[binding.Sheet(materials.ObjectUV)])
		properties := doc.Materials[binding.Material].Properties
		meshes := m.addMeshes(fmt.Sprint("mesh_", i+1), binding, func(v *assets.Vertex) { v.UV[0], v.UV[1] = v.UV[1], v.UV[0] })
		for state := range presets.StateCount {
			material := fmt.Sprintf("%s_%v.xml", m.path(m.sheetName(stack.MaterialID(binding.Material))), state)
			m.AddMaterial(material, properties, *doc.Conditions.Of(state), doc.Stage, m.place)
			for _, mesh := range meshes {
				pieces[state] = append(pieces[state], zeroad.Actor{Mesh: mesh, Material: material, Textures: bound, Shadowless: zeroad.IsSeeThrough(properties.Shader)})
			}
		}
	}
	for state, list := range pieces {
		items = append(items, m.path(presets.State(state).String()))
		m.AddItem(items[state], list)
	}
	return items, nil
}

// path puts a name in the mod's own folder, within any of the game's.
func (m *mod) path(name string) string { return m.name + "/" + name }

func (m *mod) sheetName(id stack.SheetID) string {
	kind := [...]string{materials.MaterialUV: "material", materials.ObjectUV: "object"}[id.Set]
	return fmt.Sprintf("%s_%d_%s", kind, id.Index+1, zeroad.Slug(m.Document.Sheet(id).Name, "unnamed"))
}

// addMeshes adds the parts that use a binding, in pieces that the game's 16-bit indices can hold.
func (m *mod) addMeshes(name string, binding stack.Binding, layOut func(*assets.Vertex)) (files []string) {
	const mostVertices = 60_000 // the game copies some along seams
	var parts []assets.Part
	for i, part := range m.Document.Model.Parts {
		if m.Document.Parts[i] == binding {
			parts = append(parts, part)
		}
	}
	for i, piece := range assets.Regroup(parts, mostVertices) {
		for i := range piece.Vertices {
			v := &piece.Vertices[i]
			v.Position = v.Position.Mul(m.place.Scale).Add(m.place.Origin)
			layOut(v)
		}
		files = append(files, m.path(fmt.Sprintf("%s_%d.dae", name, i+1)))
		m.Files["art/meshes/"+files[i]] = func(w io.Writer) error { return collada.Write(w, piece) }
	}
	return files
}

// addSheet adds all of a sheet's textures, and returns them by sampler.
func (m *mod) addSheet(id stack.SheetID, progress stack.Progress) (map[string]string, error) {
	files := map[string]string{}
	for t := range materials.TextureCount {
		if t.UVSet() != id.Set {
			continue
		}
		texture, err := m.stackTexture(id, t)
		if err == nil {
			files[zeroad.Samplers[t]], err = m.addTexture(m.sheetName(id)+"/"+m.FileName(t), texture)
		}
		if err != nil {
			return nil, err
		}
		progress.Report(min(float32(len(files))/float32(len(m.Textures(id))), 1))
	}
	return files, nil
}

// stackTexture is a neutral stand-in for a texture that does not ship.
func (m *mod) stackTexture(id stack.SheetID, t materials.Texture) (*dds.Texture, error) {
	if !slices.Contains(m.Textures(id), t) {
		return dds.Uncompressed(mips.Chain(textures.Solid(4, 4, t.Neutral()), mips.Rules{})), nil
	}
	texels, err := m.Texels(m.ctx, id, t)
	if err != nil {
		return nil, err
	}
	texels = m.inPowersOfTwo(texels, t.MipRules(), m.wrap(id))
	if _, compressed := m.Compression(t); !compressed {
		return dds.Uncompressed(mips.Chain(texels, t.MipRules())), nil
	}
	return m.Compress(m.ctx, t, texels, nil)
}

// inPowersOfTwo gives a texture the nearest size that the game takes.
func (m *mod) inPowersOfTwo(b *textures.Bytes, rules mips.Rules, wrap [2]bool) *textures.Bytes {
	nearest := func(side int) int { return max(4, 1<<int(math.Round(math.Log2(float64(side))))) }
	width, height := nearest(b.Width), nearest(b.Height)
	if (width != b.Width || height != b.Height) && b.Width*b.Height > 1 {
		m.note("The game takes only powers of two, so %d×%d became %d×%d.", b.Width, b.Height, width, height)
	}
	return mips.Resize(b, width, height, rules, wrap)
}

// addTexture ships a texture as already converted, or the game would compress it again with its own encoder.
func (m *mod) addTexture(name string, texture *dds.Texture) (string, error) {
	return m.path(name), m.write("art/textures/skins/"+m.path(name)+".cached.dds", texture.Write)
}
