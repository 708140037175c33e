package godot

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"patina/materials"
	"patina/stack"
	"patina/stack/export"
	"patina/stack/manifest"
	"patina/stack/palette"
	"patina/textures"
)

// Target is the Godot export.
var Target = export.Target{
	Name: "godot", Label: "Godot 4",
	Tip: "A folder for a Godot project: the model, its textures or its look's palette, a shader that decays, " +
		"and a scene with the four states.",
	Options: []export.Option{export.MaterialSize, export.ObjectSize, export.Flatten},
	Carries: append([]*export.Feature{export.AnyCondition, export.FixedPlane, export.Looks}, export.OfTheShader...),
	Formats: export.Lossless,
	Write:   write,
}

func write(w *export.Writer) error {
	files := Files{}
	item := new(Item)
	look := w.Document.Styling.Active()
	writeMaterials := writeLook
	if look == nil {
		writeMaterials = writeStack
	}
	if err := writeMaterials(w, files, item); err != nil {
		return err
	}
	if err := w.WriteFile(export.ModelFile, item.Encode); err != nil {
		return err
	}
	files.addItem(item)
	bounds := w.Document.Model.Bounds()
	files.addStates(w.Document.Conditions, look)
	files.addLineUp(w.Document.Stage, bounds.Low, bounds.High)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := writeText(w, name, files[name]); err != nil {
			return err
		}
	}
	w.Note("Put the folder anywhere in a Godot 4 project and open states.tscn. " +
		"Godot lights it with its own model, so highlights differ a little.")
	return nil
}

// uidInHeader finds the id by which the editor, once it has saved a scene or a resource, refers to it from others.
var uidInHeader = regexp.MustCompile(`\A\[gd_[^\]]*?( uid="uid://\w+")`)

// writeText keeps what the editor has added to an earlier export, or references to it would break.
func writeText(w *export.Writer, name, text string) error {
	if path.Ext(name) == ".import" {
		return w.WriteImportSettings(name, text)
	}
	earlier, _ := os.ReadFile(filepath.Join(w.Dir, name))
	if uid := uidInHeader.FindSubmatch(earlier); uid != nil {
		text = strings.Replace(text, "]", string(uid[1])+"]", 1)
	}
	return w.WriteText(name, text)
}

func writeLook(w *export.Writer, files Files, item *Item) error {
	look := w.Document.Styling.Look
	baked, err := palette.Bake(w.Context, w.Composite, look)
	if err != nil {
		return err
	}
	name := export.Names{}.Take(look.Name)
	pictures := Pictures{}
	for i, sampler := range [3]string{"base", "orm", "emission"} {
		pictures[sampler] = path.Join("textures", name+palette.PictureEndings[i])
		files.addPicture(pictures[sampler], false)
		if err := w.WritePNG(pictures[sampler], baked.Palette.Pictures()[i]); err != nil {
			return err
		}
	}
	for i, part := range baked.Model.Parts {
		oneSided := w.Document.MaterialOn(i).OneSided
		item.Add(part, files.addLook(name, look, pictures, oneSided), oneSided)
	}
	return nil
}

func writeStack(w *export.Writer, files Files, item *Item) error {
	doc := w.Document
	folders := map[stack.SheetID]string{}
	folderNames := export.Names{}
	used := w.UsedSheets()
	for i, id := range used {
		folders[id] = path.Join("textures", folderNames.Take(doc.Sheet(id).Name))
		for _, t := range w.Textures(id) {
			files.addPicture(path.Join(folders[id], w.FileName(t)), true)
		}
		if err := w.WriteSheet(folders[id], id, w.Progress.Step(i, len(used))); err != nil {
			return err
		}
	}
	shared, err := writeShared(w, files)
	if err != nil {
		return err
	}
	size := doc.Model.Bounds().LongestSide()
	made := map[stack.Binding]string{}
	names := export.Names{}
	for i, binding := range doc.Parts {
		m := &doc.Materials[binding.Material]
		if made[binding] == "" {
			pictures := maps.Clone(shared)
			for _, id := range []stack.SheetID{binding.Sheet(materials.MaterialUV), binding.Sheet(materials.ObjectUV)} {
				for _, t := range w.Textures(id) {
					pictures[t.String()] = path.Join(folders[id], w.FileName(t))
				}
			}
			made[binding] = files.addStack(names.Take(m.Name), m.Properties, pictures, doc.Stage, size)
		}
		item.Add(doc.Model.Parts[i], made[binding], m.OneSided)
	}
	return nil
}

// writeShared writes the detail texture, and stand-ins for the helpers that a material lacks.
func writeShared(w *export.Writer, files Files) (Pictures, error) {
	images := map[string]*textures.Bytes{manifest.Detail: w.Document.Stage.DetailTexture()}
	for t := range materials.TextureCount {
		if t.Helper() {
			images[t.String()] = textures.Solid(1, 1, t.Neutral())
		}
	}
	pictures := Pictures{}
	for name, img := range images {
		pictures[name] = path.Join("textures", name+".png")
		files.addPicture(pictures[name], true)
		if err := w.WritePNG(pictures[name], img); err != nil {
			return nil, err
		}
	}
	return pictures, nil
}
