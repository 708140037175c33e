// Package materials is the optics: what each channel means and how a surface
// reflects light. docs/reference/format.md is the specification.
package materials

import "fmt"

// UVSet says which coordinates a texture is read with. It indexes a vertex's UVs.
type UVSet int

// Material UVs may tile and overlap. Object UVs never overlap.
const (
	MaterialUV UVSet = iota
	ObjectUV
)

// Texture names one of the five textures or one of the two helpers beside them.
type Texture int

// The five textures, then the helpers.
const (
	AlbedoMap Texture = iota
	OpticsMap
	FormsMap
	LightMap
	ZonesMap
	ColorMap
	ReliefMap
	TextureCount
)

var textureTable = [TextureCount]struct {
	name string
	set  UVSet
}{
	AlbedoMap: {"albedo", MaterialUV},
	OpticsMap: {"optics", MaterialUV},
	FormsMap:  {"forms", ObjectUV},
	LightMap:  {"light", ObjectUV},
	ZonesMap:  {"zones", ObjectUV},
	ColorMap:  {"colormap", MaterialUV},
	ReliefMap: {"relief", MaterialUV},
}

// String is the texture's file name without its extension.
func (t Texture) String() string { return textureTable[t].name }

// UVSet is the set that the texture is read with.
func (t Texture) UVSet() UVSet { return textureTable[t].set }

// Helper reports whether t stands beside the five and is written only when used.
func (t Texture) Helper() bool { return t >= ColorMap }

// IsSRGB reports whether the texture's first three components are a colour.
func (t Texture) IsSRGB() bool { return t.Channels()[0].Info().Kind == Color }

// Channels lists the texture's channels in component order.
func (t Texture) Channels() []Channel {
	var list []Channel
	for c := range ChannelCount {
		if c.Info().Texture == t {
			list = append(list, c)
		}
	}
	return list
}

// Neutral is the texel of a texture that changes nothing.
func (t Texture) Neutral() [4]uint8 {
	texel := [4]uint8{3: 255}
	for _, c := range t.Channels() {
		c.Info().Store(&texel, c.Info().Neutral)
	}
	return texel
}

// Channel names one quantity of the stack.
type Channel int

// The channels, in the order of their textures and components.
const (
	Albedo Channel = iota
	AgedColor
	MSpec
	Purity
	Gloss
	Smoothness
	Normal
	Height
	Emission
	Occlusion
	Faction
	Ageing
	DetailMod
	Alpha
	TeamMasks
	ReliefNormal
	ReliefHeight
	ReliefAlpha
	ChannelCount
)

// Info is the channel's row of the table.
func (c Channel) Info() *ChannelInfo { return &channelTable[c] }

// String is the channel's key, as `--set` and files spell it.
func (c Channel) String() string { return c.Info().Key }

// UVSet is the set that the channel is read with.
func (c Channel) UVSet() UVSet { return c.Info().Texture.UVSet() }

// ChannelByKey finds a channel by its key.
func ChannelByKey(key string) (Channel, bool) {
	for c := range ChannelCount {
		if c.String() == key {
			return c, true
		}
	}
	return 0, false
}

// MarshalText writes the key, so that files survive a change in the table's order.
func (c Channel) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a key.
func (c *Channel) UnmarshalText(key []byte) error {
	found, ok := ChannelByKey(string(key))
	if !ok {
		return fmt.Errorf("there is no channel called %q", key)
	}
	*c = found
	return nil
}
