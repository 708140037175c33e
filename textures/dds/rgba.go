package dds

import (
	"bytes"

	"patina/textures"
)

// UncompressedRGBA is Uncompressed with red in the first byte. That is the rarer order, and the only one that 0 A.D. reads.
func UncompressedRGBA(chain []*textures.Bytes) *Texture {
	return store([][]*textures.Bytes{chain}, rgba8, bytes.Clone)
}
