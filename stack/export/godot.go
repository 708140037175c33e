package export

import (
	"maps"
	"path"
	"slices"

	"patina/materials"
	"patina/stack"
	"patina/stack/export/godot"
	"patina/stack/manifest"
	"patina/stack/palette"
	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/noise"
)

func init() {
	register(Target{
		Name: "godot", Label: "Godot 4", lacksPlane: true, drawsLooks: true, order: 30, write: writeGodot,
		Tip: "A folder for a Godot project: the model, its textures or its look's palette, a shader that decays, and a scene with the four states.",
	})
}

func writeGodot(j *job) error {
	files, item, look := godot.Files{}, new(godot.Item), j.Document.Styling.Active()
	write := j.writeGodotLook
	if look == nil {
		write = j.writeGodotStack
	}
	if err := write(files, item); err != nil {
		return err
	}
	if err := j.write(godot.ModelFile, item.Encode); err != nil {
		return err
	}
	files.AddItem(item)
	bounds := j.Document.Model.Bounds()
	files.AddStates(j.Document.Conditions, look)
	files.AddLineUp(j.Document.Stage, bounds.Low, bounds.High)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := j.write(name, safefile.Bytes([]byte(files[name]))); err != nil {
			return err
		}
	}
	j.note("Put the folder anywhere in a Godot 4 project and open states.tscn. Godot lights it with its own model, so highlights differ a little.")
	return nil
}

func (j *job) writeGodotLook(files godot.Files, item *godot.Item) error {
	look := j.Document.Styling.Look
	baked, err := palette.Bake(j.ctx, j.Composite, look)
	if err != nil {
		return err
	}
	name, pictures := Names{}.Take(look.Name), godot.Pictures{}
	for i, sampler := range [3]string{"base", "orm", "emission"} {
		pictures[sampler] = path.Join("textures", name+palette.PictureEndings[i])
		files.AddPicture(pictures[sampler], false)
		if err := j.writePNG(pictures[sampler], baked.Palette.Pictures()[i]); err != nil {
			return err
		}
	}
	material := files.AddLook(name, look, pictures)
	for _, part := range baked.Model.Parts {
		item.Add(part, material)
	}
	return nil
}

func (j *job) writeGodotStack(files godot.Files, item *godot.Item) error {
	j.Normals, j.GreenDown = manifest.PNG, false // as the shader reads them
	doc, folders, names := j.Document, map[stack.SheetID]string{}, Names{}
	used := j.usedSheets()
	for i, id := range used {
		folders[id] = path.Join("textures", names.Take(doc.Sheet(id).Name))
		for _, t := range j.Textures(id) {
			files.AddPicture(path.Join(folders[id], j.FileName(t)), true)
		}
		if err := j.writeSheet(folders[id], id, j.progress.Step(i, len(used))); err != nil {
			return err
		}
		if j.uses(id, [...]materials.Channel{materials.ReliefHeight, materials.Height}[id.Set]) {
			j.note("The Godot shader has no parallax, so height is written but not drawn.")
		}
	}
	shared, err := j.writeGodotShared(files)
	if err != nil {
		return err
	}
	size := doc.Model.Bounds().LongestSide()
	made, names := map[stack.Binding]string{}, Names{}
	for i, binding := range doc.Parts {
		m := &doc.Materials[binding.Material]
		if made[binding] == "" {
			pictures := maps.Clone(shared)
			for _, id := range []stack.SheetID{binding.Sheet(materials.MaterialUV), binding.Sheet(materials.ObjectUV)} {
				for _, t := range j.Textures(id) {
					pictures[t.String()] = path.Join(folders[id], j.FileName(t))
				}
			}
			made[binding] = files.AddStack(names.Take(m.Name), m.Properties, pictures, doc.Stage, size)
		}
		item.Add(doc.Model.Parts[i], made[binding])
	}
	return nil
}

// writeGodotShared writes the detail texture, and stand-ins for the helpers that a material lacks.
func (j *job) writeGodotShared(files godot.Files) (godot.Pictures, error) {
	images := map[string]*textures.Bytes{manifest.Detail: noise.Detail()}
	for _, t := range []materials.Texture{materials.ColorMap, materials.ReliefMap} {
		images[t.String()] = textures.Solid(1, 1, t.Neutral())
	}
	pictures := godot.Pictures{}
	for name, img := range images {
		pictures[name] = path.Join("textures", name+".png")
		files.AddPicture(pictures[name], true)
		if err := j.writePNG(pictures[name], img); err != nil {
			return nil, err
		}
	}
	return pictures, nil
}
