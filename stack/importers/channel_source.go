package importers

import (
	"patina/materials"
	"patina/materials/layers"
)

// SourceFor reads one picture into a channel in the way that its name or its
// slopes suggest: a roughness map as roughness, a DirectX normal map as green down.
func SourceFor(c materials.Channel, picture *layers.Picture) layers.Source {
	source := layers.Source{Picture: picture}
	role := loneImage(picture.Path).Files[0].Role
	kind := c.Info().Kind
	switch kind {
	case materials.Lobe:
		source.Encoding = smoothnessEncoding(role)
	case materials.Direction:
		source.Encoding = normalEncoding(role, picture)
	}
	return source
}

func smoothnessEncoding(role Role) layers.Encoding {
	switch role {
	case Roughness:
		return layers.Roughness
	case Glossiness:
		return layers.Glossiness
	}
	return layers.Plain
}

func normalEncoding(role Role, picture *layers.Picture) layers.Encoding {
	switch {
	case role == NormalUp:
		return layers.Plain
	case role == Height || role == Bump:
		return layers.Slope
	case role == NormalDown || greenUp(picture.Image) < -clearCurl:
		return layers.GreenDown
	}
	return layers.Plain
}
