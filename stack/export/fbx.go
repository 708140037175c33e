package export

import (
	"io"
	"slices"
	"strings"

	"patina/assets"
	"patina/assets/fbx"
	"patina/assets/gltf"
	"patina/materials"
)

// FBXFile is the model for the engines that want an FBX.
const FBXFile = "model.fbx"

// WriteFBX writes the artist's own FBX back, or else a new one with any rig that their glTF has.
func (w *Writer) WriteFBX(dressing fbx.Dressing) error {
	rig, err := gltf.ReadRig(w.Document.Model)
	if err == nil {
		dressing.Rig = rig
	} else {
		w.Note("%s has the model's shape and hierarchy, but no skins or animations: %v.", FBXFile, err)
	}
	return w.WriteFile(FBXFile, func(to io.Writer) error { return fbx.Encode(to, w.Document.Model, dressing) })
}

// handBackFBX adds the artist's FBX to an export whose GLB lacks some of what it has.
func (w *Writer) handBackFBX() error {
	isGLB := func(name string) bool { return strings.HasSuffix(name, ".glb") }
	at := slices.IndexFunc(w.report.Files, isGLB)
	if at < 0 || slices.Contains(w.report.Files, FBXFile) {
		return nil
	}
	doc := w.Document
	extras := fbx.Extras(doc.Model)
	if extras == nil {
		return nil
	}
	w.Note("%s lacks these, which %s keeps: %s. The UV sets of the FBX start with the material UVs and the object UVs.",
		w.report.Files[at], FBXFile, strings.Join(extras, ", "))
	dressing := fbx.Dressing{UVSets: []int{int(materials.MaterialUV), int(materials.ObjectUV)}}
	for _, m := range doc.Materials {
		dressing.Materials = append(dressing.Materials, fbx.Material{Name: m.Name})
	}
	for part, binding := range doc.Parts {
		if doc.RoleOf(part).Hull {
			binding.Material = assets.NoMaterial
		}
		dressing.PartMaterials = append(dressing.PartMaterials, binding.Material)
	}
	return w.WriteFBX(dressing)
}
