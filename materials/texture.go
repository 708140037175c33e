package materials

import "patina/textures/dxt"

// UVSet says which coordinates a texture is read with. It indexes a vertex's UVs.
type UVSet int

// Material UVs may tile and overlap. Object UVs never overlap.
const (
	MaterialUV UVSet = iota
	ObjectUV
	UVSetCount
)

// Textures lists the textures that are read with the set, in the table's order.
func (set UVSet) Textures() []Texture {
	var list []Texture
	for t := range TextureCount {
		if t.UVSet() == set {
			list = append(list, t)
		}
	}
	return list
}

// Channels lists the channels of those textures, in the table's order.
func (set UVSet) Channels() []Channel {
	return channelsWhere(func(c Channel) bool { return c.UVSet() == set })
}

// Texture names one of the five textures or one of the helpers beside them.
type Texture int

// textureInfo is a texture's row of the table.
type textureInfo struct {
	name      string
	set       UVSet
	helper    bool
	simulated bool
	// blocks is nil for a texture that ships uncompressed.
	blocks  *dxt.Format
	weights [3]float32
}

// String is the texture's file name without its extension.
func (t Texture) String() string { return textureTable[t].name }

// UVSet is the set that the texture is read with.
func (t Texture) UVSet() UVSet { return textureTable[t].set }

// Helper reports whether t stands beside the five and is written only when used.
func (t Texture) Helper() bool { return textureTable[t].helper }

// Simulated reports whether t has the weathering as its bottom layer. Only weathered decay reads it.
func (t Texture) Simulated() bool { return textureTable[t].simulated }

// BlockFormat is how the texture is compressed for a game, if it is.
func (t Texture) BlockFormat() (format dxt.Format, compressed bool) {
	if blocks := textureTable[t].blocks; blocks != nil {
		return *blocks, true
	}
	return 0, false
}

// BlockWeights say how much an error in red, green and blue matters to compression. All zero weighs them alike.
func (t Texture) BlockWeights() [3]float32 { return textureTable[t].weights }

// IsSRGB reports whether the texture's first three components are a colour.
func (t Texture) IsSRGB() bool { return t.Channels()[0].Info().Kind == Color }

// Channels lists the texture's channels in component order.
func (t Texture) Channels() []Channel {
	return channelsWhere(func(c Channel) bool { return c.Info().Texture == t })
}

// Neutral is the texel of a texture that changes nothing. An alpha that holds no channel is opaque.
func (t Texture) Neutral() [4]uint8 {
	texel := [4]uint8{3: 255}
	for _, c := range t.Channels() {
		c.Info().Store(&texel, c.Info().Neutral)
	}
	return texel
}

func channelsWhere(test func(Channel) bool) []Channel {
	var list []Channel
	for c := range ChannelCount {
		if test(c) {
			list = append(list, c)
		}
	}
	return list
}
