package export

import (
	"io"

	"patina/assets/fbx"
	"patina/assets/gltf"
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
