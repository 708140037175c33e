package importers

import (
	"patina/materials"
	"patina/materials/layers"
)

// SourceFor reads one picture into a channel in the way that its name or its
// slopes suggest: a roughness map as roughness, a DirectX normal map as green down.
func SourceFor(c materials.Channel, picture *layers.Picture) layers.Source {
	source, role := layers.Source{Picture: picture}, loneImage(picture.Path).Files[0].Role
	switch kind := c.Info().Kind; {
	case kind == materials.Lobe && role == Roughness:
		source.Encoding = layers.Roughness
	case kind == materials.Lobe && role == Glossiness:
		source.Encoding = layers.Glossiness
	case kind != materials.Direction || role == NormalUp:
	case role == Height || role == Bump:
		source.Encoding = layers.Slope
	case role == NormalDown || greenUp(picture.Image) < -clearCurl:
		source.Encoding = layers.GreenDown
	}
	return source
}
