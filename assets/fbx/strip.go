package fbx

import (
	"regexp"

	"patina/assets/fbx/record"
)

var absolutePath = regexp.MustCompile(`^([A-Za-z]:[\\/]|\\\\|/[^/]+/|file:)`)

// stripped returns the file without its textures, and without the paths on the
// artist's machine that exporters leave all over it. It uses the document up.
func (d *document) stripped() []byte {
	d.remove(func(o *object) bool {
		return isTexture(o) || o.Name == "Video" || o.Name == "Implementation" || o.Name == "BindingTable"
	})
	for _, o := range d.objects {
		removeTextureLayers(o.Record)
	}
	blankPaths(&d.Root)
	return d.Bytes()
}

// removeTextureLayers drops the layers by which FBX 6 gives each face its textures.
func removeTextureLayers(shape *record.Record) {
	isTextures := func(element *record.Record) bool {
		_, isTextures := textureChannel(element)
		return isTextures
	}
	shape.Delete(isTextures)
	for layer := range shape.Each("Layer") {
		layer.Delete(func(entry *record.Record) bool { return isTextures(record.New(entry.Text("Type"))) })
	}
}

func blankPaths(parent *record.Record) {
	parent.Delete(func(r *record.Record) bool { return r.Name == "Thumbnail" })
	for _, r := range parent.Children {
		blankPaths(r)
		at := 0
		if r.Name == "P" || r.Name == "Property" {
			at = property{r}.firstValue()
		}
		if absolutePath.MatchString(r.At(at).String()) {
			r.Rewrite(at, "")
		}
	}
}
