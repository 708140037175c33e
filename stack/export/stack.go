package export

import (
	"io"
	"maps"
	"os"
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
	doc, sheets := j.Document, j.Document.Sheets()
	several, names, grained := len(sheets) > 2, Names{}, false
	whole := &manifest.Manifest{
		Name: doc.Name, Files: map[string]string{}, Presets: &doc.Conditions,
		Team: &manifest.Team{Primary: doc.Stage.TeamPrimary, Secondary: doc.Stage.TeamSecondary},
	}
	for i, id := range sheets {
		err, progress := j.draw(id), j.progress.Step(i, len(sheets)).Between(0.4, 1)
		if progress.Report(0); err == nil && several {
			err = j.writeFolder(names.Take(folderName(doc, id)), id, whole, progress)
		} else if err == nil {
			j.describe(whole, id)
			err = j.writeSheet("", id, progress)
		}
		if err != nil {
			return err
		}
		grained = grained || id.Set == materials.ObjectUV && j.uses(id, materials.DetailMod)
		j.release(id)
	}
	j.noteReliefs()
	if j.Normals.DropsHeight() {
		j.note("Forms as %v has no room for Height, so it is written beside it as %s.", j.Normals, heightFile)
	}
	if err := j.writeShared(whole, grained); err != nil {
		return err
	}
	if several {
		whole.Parts = doc.Parts
		return j.write(manifest.StackFile, whole.Encode)
	}
	j.noteLeftovers("", whole)
	if err := j.retireStackFile(); err != nil {
		return err
	}
	return j.write(manifest.MaterialFile, whole.Encode)
}

// release lets go of a sheet's textures, but for a relief that an object will take in.
func (j *job) release(id stack.SheetID) {
	var kept stack.Textures
	if id.Set == materials.MaterialUV && j.reliefs[id.Index].fate >= merged {
		kept[materials.ReliefMap] = j.Of(id)[materials.ReliefMap]
	}
	*j.Of(id) = kept
}

func folderName(doc *stack.Document, id stack.SheetID) string {
	name := doc.Sheet(id).Name
	if id.Set == materials.ObjectUV && slices.ContainsFunc(doc.Materials, func(m stack.Material) bool { return m.Name == name }) {
		return name + " object"
	}
	return name
}

// writeFolder writes one sheet of several with its own manifest, and lists it in the whole's.
func (j *job) writeFolder(folder string, id stack.SheetID, whole *manifest.Manifest, progress stack.Progress) error {
	m, name := &manifest.Manifest{Name: j.Document.Sheet(id).Name, Files: map[string]string{}}, manifest.ObjectFile
	if id.Set == materials.MaterialUV {
		whole.Materials = append(whole.Materials, folder)
		m.Presets, name = whole.Presets, manifest.MaterialFile
	} else {
		whole.Objects = append(whole.Objects, folder)
	}
	j.describe(m, id)
	j.noteLeftovers(folder, m)
	if err := j.writeSheet(folder, id, progress); err != nil {
		return err
	}
	return j.write(path.Join(folder, name), m.Encode)
}

// retireStackFile removes the manifest of an earlier export of several sheets,
// which would be opened in place of this one.
func (j *job) retireStackFile() error {
	data, _ := os.ReadFile(filepath.Join(j.dir, manifest.StackFile))
	if earlier, err := manifest.Decode(data); err == nil && earlier.Materials != nil {
		j.note("An earlier export's %s is removed. Its folders are still there, and are no part of this stack.", manifest.StackFile)
		return j.batch.Remove(manifest.StackFile)
	}
	return nil
}

// writeShared writes the files that belong to no one sheet.
func (j *job) writeShared(m *manifest.Manifest, grained bool) error {
	doc := j.Document
	if plane := doc.Stage.Plane; plane.On {
		plane.Noise, m.Plane = layers.Source{}, &plane
	}
	if c := doc.Conditions; grained || doc.Stage.Plane.On || max(c.Peak.Wear, c.Declining.Wear, c.Decayed.Wear, c.Dead.Wear) > 0 {
		m.Files[manifest.Detail] = detailFile
		if err := j.writePNG(detailFile, noise.Detail()); err != nil {
			return err
		}
	}
	if j.PlaneNoise != nil {
		m.Files[manifest.PlaneNoise] = planeNoiseFile
		if err := j.writePNG(planeNoiseFile, j.PlaneNoise.Join()); err != nil {
			return err
		}
	}
	switch {
	case doc.Model.GeneratedUVs:
		j.note("The textures fit only %s, whose UVs Patina made. Its second set is the object UVs.", modelFile)
	case m.Materials != nil:
		j.note("%s and %s say which part uses which folder.", modelFile, manifest.StackFile)
	default:
		return nil
	}
	m.Files[manifest.Model] = modelFile
	return j.write(modelFile, j.encodeModel)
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

// noteLeftovers points out helper files of an earlier export.
func (j *job) noteLeftovers(folder string, m *manifest.Manifest) {
	for _, name := range []string{j.FileName(materials.ColorMap), j.FileName(materials.ReliefMap), heightFile} {
		if !slices.Contains(slices.Collect(maps.Values(m.Files)), name) && existing(filepath.Join(j.dir, folder, name)) != nil {
			j.note("%s was already there and is no part of this stack.", path.Join(folder, name))
		}
	}
}
