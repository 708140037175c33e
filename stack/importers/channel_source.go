package importers

import (
	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
)

// SourceFor reads one picture into a channel in the way that its name or its
// slopes suggest: a roughness map as roughness, a DirectX normal map as green down.
func SourceFor(c materials.Channel, picture *layers.Picture) layers.Source {
	source := layers.Source{Picture: picture}
	role, _, _ := roleOf(words(stem(picture.Path)), 0)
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
	case textures.NormalLayoutOf(picture.Image) == textures.NormalsXY && role != NormalDown:
		return layers.TwoComponent
	case role == NormalUp:
		return layers.Plain
	case role == Height || role == Bump:
		return layers.Slope
	case role == NormalDown || greenUp(picture.Image) < -clearCurl:
		return layers.GreenDown
	}
	return layers.Plain
}

// IsNamedAsNormals reports whether a file's name says that it is a normal map.
func IsNamedAsNormals(path string) bool {
	role, _, _ := roleOf(words(stem(path)), 0)
	return role.isNormal()
}
