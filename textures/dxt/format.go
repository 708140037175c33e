// Package dxt compresses and expands the block formats that GPUs sample
// directly. Each 4×4 block of texels becomes 8 or 16 bytes.
//
// The plain Go encoders in this package are the definition. The assembly,
// written by internal/generate, does the same arithmetic on 16 or 32 blocks at
// once and gives the same bytes.
package dxt

import (
	"fmt"
	"slices"
	"strings"
)

// Format is a kind of block.
type Format int

// The formats. The signed ones can only be decoded.
const (
	DXT1   Format = iota // RGB, always opaque when we write it
	DXT3                 // RGB and 4-bit alpha
	DXT5                 // RGB and interpolated alpha
	DXT5nm               // a normal's x (red) in alpha and its y in green
	BC4                  // red alone
	BC5                  // red and green
	BC7                  // RGBA, in whichever of eight modes suits each block
	BC4Signed
	BC5Signed
)

var formatNames = []string{"dxt1", "dxt3", "dxt5", "dxt5nm", "bc4", "bc5", "bc7", "bc4s", "bc5s"}

func (f Format) encodable() bool { return f != BC4Signed && f != BC5Signed }

func (f Format) String() string { return formatNames[f] }

// MarshalText writes the format's name.
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads the name of a format that can be encoded.
func (f *Format) UnmarshalText(name []byte) error {
	return lookUp(f, "format", formatNames[:BC4Signed], string(name))
}

// blockBytes is the size of one block.
func (f Format) blockBytes() int {
	if f == DXT1 || f == BC4 || f == BC4Signed {
		return 8
	}
	return 16
}

// Size is the number of bytes that an image takes.
func (f Format) Size(width, height int) int {
	return blocksIn(width) * blocksIn(height) * f.blockBytes()
}

func blocksIn(texels int) int { return (texels + 3) / 4 }

// Quality says how hard the encoder searches.
type Quality int

// The qualities. The zero value is the default.
const (
	Normal Quality = iota
	Fast
	Best
)

var qualityNames = []string{"normal", "fast", "best"}

func (q Quality) String() string { return qualityNames[q] }

// MarshalText writes the quality's name.
func (q Quality) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText reads a quality's name.
func (q *Quality) UnmarshalText(name []byte) error {
	return lookUp(q, "quality", qualityNames, string(name))
}

func lookUp[T ~int](dst *T, what string, names []string, name string) error {
	i := slices.Index(names, strings.ToLower(name))
	if i < 0 {
		return fmt.Errorf("the %s %q is not one of %s", what, name, strings.Join(names, ", "))
	}
	*dst = T(i)
	return nil
}
