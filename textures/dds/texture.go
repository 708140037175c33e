// Package dds reads and writes DirectDraw Surface files.
package dds

import (
	"context"

	"patina/textures"
	"patina/textures/dxt"
)

// Format is how texels are stored: a dxt.Format, or an uncompressed layout.
type Format interface {
	String() string
	// Size is the number of bytes that an image takes.
	Size(width, height int) int
}

// Texture is a file's contents, still in the form that a GPU takes.
type Texture struct {
	Width, Height int
	Format        Format
	// SRGB says that red, green and blue are colour. Only a BC7 file records it.
	SRGB bool
	// Faces holds one mip chain, or six in the order +X, −X, +Y, −Y, +Z, −Z.
	// Each level is half the one before, rounded down, and at least 1.
	Faces [][][]byte
}

// Levels is the length of the mip chain.
func (t *Texture) Levels() int { return len(t.Faces[0]) }

// LevelSize is the width and height of a level.
func (t *Texture) LevelSize(level int) (width, height int) {
	return max(t.Width>>level, 1), max(t.Height>>level, 1)
}

// Image decodes the stored values of one level: to *textures.Floats from a
// float format, *textures.Words from a deeper one than 8 bits, else *textures.Bytes.
func (t *Texture) Image(face, level int) textures.Image {
	width, height := t.LevelSize(level)
	if blocks, ok := t.Format.(dxt.Format); ok {
		return dxt.Decode(t.Faces[face][level], width, height, blocks)
	}
	return t.Format.(layout).decode(t.Faces[face][level], width, height)
}

// Compress encodes a mip chain. progress, which may be nil, is called on any goroutine.
func Compress(ctx context.Context, levels []*textures.Bytes, o dxt.Options, progress func(done float32)) (*Texture, error) {
	var total, done float32
	for _, level := range levels {
		total += float32(len(level.Pix))
	}
	chain := make([][]byte, len(levels))
	for i, level := range levels {
		var err error
		chain[i], err = dxt.Encode(ctx, level, o, func(part float32) {
			if progress != nil {
				progress((done + part*float32(len(level.Pix))) / total)
			}
		})
		if err != nil {
			return nil, err
		}
		done += float32(len(level.Pix))
	}
	return &Texture{Width: levels[0].Width, Height: levels[0].Height, Format: o.Format, Faces: [][][]byte{chain}}, nil
}

// Uncompressed stores 8-bit chains with red in the first byte, the only order that 0 A.D. reads.
// The texture shares their texels.
func Uncompressed(faces ...[]*textures.Bytes) *Texture {
	return store(faces, rgba8, func(pix []uint8) []byte { return pix })
}

// HalfFloat stores one mip chain, or a cubemap's six, as 16-bit floats.
func HalfFloat(faces ...[]*textures.Floats) *Texture { return store(faces, rgba16f, encodeHalves) }

func store[T textures.Sample](faces [][]*textures.Buffer[T], f Format, encode func([]T) []byte) *Texture {
	t := &Texture{Width: faces[0][0].Width, Height: faces[0][0].Height, Format: f, Faces: make([][][]byte, len(faces))}
	for i, chain := range faces {
		for _, level := range chain {
			t.Faces[i] = append(t.Faces[i], encode(level.Pix))
		}
	}
	return t
}
