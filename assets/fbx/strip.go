package fbx

import (
	"regexp"
	"slices"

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

// remove takes objects out of the file, with their links.
func (d *document) remove(unwanted func(*object) bool) {
	gone := map[*record.Record]bool{}
	for _, o := range d.objects {
		gone[o.Record] = unwanted(o)
	}
	for _, connection := range d.Child("Connections").All() {
		from, to, _ := endsOf(connection)
		for _, end := range []*object{d.byID[idOf(from)], d.byID[idOf(to)]} {
			if end != nil && gone[end.Record] {
				gone[connection] = true
			}
		}
	}
	isGone := func(r *record.Record) bool { return gone[r] }
	d.Child("Objects").Delete(isGone)
	d.Child("Connections").Delete(isGone)
	d.objects = slices.DeleteFunc(d.objects, func(o *object) bool { return gone[o.Record] })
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
