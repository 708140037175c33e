package stack

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"slices"

	"patina/materials"
	"patina/materials/layers"
)

// GlowOf points to an object's layer of baked self-illumination, or is nil.
func (d *Document) GlowOf(object int) *layers.Layer {
	list := d.Objects[object].Layers
	if i := slices.IndexFunc(list, func(l layers.Layer) bool { return l.Role == layers.GlowRole }); i >= 0 {
		return &list[i]
	}
	return nil
}

// GlowStamp sums up the colours that an object's self-illumination holds: those of its
// surfaces and those of the lamps. Paint is left out, or each stroke would start a bake.
func (d *Document) GlowStamp(object int) string {
	sum := fnv.New64a()
	for _, part := range d.PartsOf(ObjectID(object)) {
		m := d.MaterialOn(part)
		_, _ = fmt.Fprint(sum, m.EmissionMax)
		describeChannel(sum, m.Layers, materials.Albedo)
	}
	for i := range d.Objects {
		describeChannel(sum, d.Objects[i].Layers, materials.Emission)
	}
	return fmt.Sprintf("%x", sum.Sum64())
}

// StampGlows takes the self-illumination that the document has as fitting its present colours.
func (d *Document) StampGlows() {
	for object := range d.Objects {
		if layer := d.GlowOf(object); layer != nil && layer.Channels[materials.Emission].Picture != nil {
			source := layer.Channels[materials.Emission]
			source.Picture = new(*source.Picture)
			source.Picture.Stamp = d.GlowStamp(object)
			layer.Set(materials.Emission, source)
		}
	}
}

func describeChannel(to io.Writer, list []layers.Layer, c materials.Channel) {
	for _, layer := range list {
		if layer.Hidden || layer.Role == layers.GlowRole {
			continue
		}
		if source, has := layer.Channels[c]; has && source.Paint == nil {
			// A picture goes by its name, since its path changes when a project moves.
			if source.Picture != nil {
				source.Picture = &layers.Picture{Name: source.Picture.Name}
			}
			_ = json.NewEncoder(to).Encode([]any{layer.Opacity, layer.Blend, source}) // a source that cannot be saved is reported then
		}
		describeChannel(to, layer.Sublayers, c)
	}
}
