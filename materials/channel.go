// Package materials is the optics: what each channel means and how a surface
// reflects light. docs/reference/format.md is the specification.
package materials

import (
	"fmt"

	"patina/textures"
)

// Channel names one quantity of the stack.
type Channel int

// Kind says what a channel's values are, and so how they are stored, blended
// and averaged into mips.
type Kind int

// The kinds of value.
const (
	Data      Kind = iota // one plain number
	Color                 // linear light, stored as sRGB
	Direction             // a unit vector stored as 0.5·v + 0.5
	Masks                 // three plain numbers
	Lobe                  // Smoothness, averaged by the width of its highlight
	Oxide                 // AgedColor, never averaged into its reserved range
	Cutout                // tested at 0.5, so mips keep its coverage
)

// ChannelInfo is all that Patina knows about a channel.
type ChannelInfo struct {
	Key, Label string
	Texture    Texture
	// First and Stored give the components that hold it.
	First, Stored int
	Kind          Kind
	Neutral       RGB
	// Tip explains it in an artist's words.
	Tip string
}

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

// Components is how many numbers the channel is worked on with: 1 or 3.
func (info *ChannelInfo) Components() int {
	if info.Stored == 1 {
		return 1
	}
	return 3
}

// Store writes a value into its components of a texel.
func (info *ChannelInfo) Store(texel *[4]uint8, v RGB) {
	for i := range info.Stored {
		if info.Kind == Color {
			texel[info.First+i] = textures.SRGBByte(v[i])
		} else {
			texel[info.First+i] = textures.Quantize[uint8](v[i])
		}
	}
}

// Load reads the channel's stored components from a texel. A single one comes back as a grey.
func (info *ChannelInfo) Load(texel [4]uint8) RGB {
	v := Grey(float32(texel[info.First]) / 255)
	for i := range info.Stored {
		if info.Kind == Color {
			v[i] = textures.LinearOfByte[texel[info.First+i]]
		} else {
			v[i] = float32(texel[info.First+i]) / 255
		}
	}
	return v
}
