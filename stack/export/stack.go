package export

import (
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"patina/assets/gltf"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/manifest"
	"patina/textures/noise"
)

const (
	detailFile     = manifest.Detail + ".png"
	planeNoiseFile = manifest.PlaneNoise + ".png"
	modelFile      = manifest.Model + ".glb"
)

func init() {
	register(Target{
		Name: "dds", Label: "DDS stack", Compressed: true, Native: true, order: 0, write: writeStack,
		Tip: "The five textures, compressed and with mips, ready for a game to load.",
	})
	register(Target{
		Name: "png", Label: "PNG stack", Native: true, order: 1, write: writeStack,
		Tip: "The five textures without loss, for an engine that compresses them itself.",
	})
}

// writeStack is the dds and png targets: the format's own files.
func writeStack(j *job) error {
	j.releaseLayers()
	doc := j.Document
	several := len(doc.Sheets()) > 2
	folders, names := map[stack.SheetID]string{}, Names{}
	if several {
		for _, id := range doc.Sheets() {
			name := doc.Sheet(id).Name
			if id.Set == materials.ObjectUV && slices.ContainsFunc(doc.Materials, func(m stack.Material) bool { return m.Name == name }) {
				name += " object"
			}
			folders[id] = names.Take(name)
		}
	}
	if err := j.writeTextures(func(id stack.SheetID) string { return folders[id] }); err != nil {
		return err
	}
	whole, err := j.writeShared(several)
	if err != nil {
		return err
	}
	if several {
		return j.writeFolderManifests(whole, folders)
	}
	for _, id := range doc.Sheets() {
		j.describe(whole, id)
	}
	j.noteLeftovers("", whole)
	return j.write(manifest.MaterialFile, whole.Encode)
}

// writeShared writes the files that belong to no one sheet, and starts their manifest.
func (j *job) writeShared(several bool) (*manifest.Manifest, error) {
	doc := j.Document
	m := &manifest.Manifest{
		Name: doc.Name, Files: map[string]string{}, Presets: &doc.Conditions,
		Team: &manifest.Team{Primary: doc.Stage.TeamPrimary, Secondary: doc.Stage.TeamSecondary},
	}
	if plane := doc.Stage.Plane; plane.On {
		plane.Noise, m.Plane = layers.Source{}, &plane
	}
	if j.usesDetail() {
		m.Files[manifest.Detail] = detailFile
		if err := j.writePNG(detailFile, noise.Detail()); err != nil {
			return nil, err
		}
	}
	if j.PlaneNoise != nil {
		m.Files[manifest.PlaneNoise] = planeNoiseFile
		if err := j.writePNG(planeNoiseFile, j.PlaneNoise.Join()); err != nil {
			return nil, err
		}
	}
	switch {
	case doc.Model.GeneratedUVs:
		j.note("The textures fit only %s, whose UVs Patina made. Its second set is the object UVs.", modelFile)
	case several:
		j.note("%s and %s say which part wears which folder.", modelFile, manifest.StackFile)
	default:
		return m, nil
	}
	m.Files[manifest.Model] = modelFile
	return m, j.write(modelFile, j.encodeModel)
}

// usesDetail reports whether the shader would read the detail texture: for wear, the blend plane or grain.
func (p *Plan) usesDetail() bool {
	conditions := p.Document.Conditions
	wears := max(conditions.Peak.Wear, conditions.Declining.Wear, conditions.Decayed.Wear, conditions.Dead.Wear) > 0
	return wears || p.Document.Stage.Plane.On ||
		slices.ContainsFunc(p.Document.Sheets(), func(id stack.SheetID) bool {
			return id.Set == materials.ObjectUV && p.uses(id, materials.DetailMod)
		})
}

// encodeModel writes the geometry, with the tangents that forms needs and, where there is a choice, a named slot for each material.
func (p *Plan) encodeModel(to io.Writer) error {
	w := gltf.NewWriter(p.Document.Model, int(materials.ObjectUV))
	if len(p.Document.Materials) == 1 {
		return w.Encode(to)
	}
	for _, m := range p.Document.Materials {
		w.Materials = append(w.Materials, gltf.Material{Name: m.Name})
	}
	for part, binding := range p.Document.Parts {
		w.Primitive(part).Material = &binding.Material
	}
	return w.Encode(to)
}

// describe adds a sheet's files and its section to a manifest.
func (p *Plan) describe(m *manifest.Manifest, id stack.SheetID) {
	for _, t := range p.Textures(id) {
		m.Files[t.String()] = p.FileName(t)
	}
	m.GreenDown = p.GreenDown
	if id.Set == materials.MaterialUV {
		m.Material = manifest.MaterialOf(p.Document.Materials[id.Index].Properties)
		return
	}
	if m.NormalFormat = &p.Normals; p.Normals.DropsHeight() {
		m.Files[manifest.Height] = heightFile
	}
}

func (j *job) writeFolderManifests(whole *manifest.Manifest, folders map[stack.SheetID]string) error {
	whole.Parts = j.Document.Parts
	for _, id := range j.Document.Sheets() {
		m, name := &manifest.Manifest{Name: j.Document.Sheet(id).Name, Files: map[string]string{}}, manifest.ObjectFile
		if id.Set == materials.MaterialUV {
			whole.Materials = append(whole.Materials, folders[id])
			m.Presets, name = whole.Presets, manifest.MaterialFile
		} else {
			whole.Objects = append(whole.Objects, folders[id])
		}
		j.describe(m, id)
		j.noteLeftovers(folders[id], m)
		if err := j.write(path.Join(folders[id], name), m.Encode); err != nil {
			return err
		}
	}
	return j.write(manifest.StackFile, whole.Encode)
}

// noteLeftovers points out helper files of an earlier export. An export deletes nothing.
func (j *job) noteLeftovers(folder string, m *manifest.Manifest) {
	for _, name := range []string{j.FileName(materials.ColorMap), j.FileName(materials.ReliefMap), heightFile} {
		if !slices.Contains(slices.Collect(maps.Values(m.Files)), name) && existing(filepath.Join(j.dir, folder, name)) != nil {
			j.note("%s was already there and is no part of this stack.", path.Join(folder, name))
		}
	}
}
