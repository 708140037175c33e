package dxt

import "patina/textures"

// Chain is a texture's mips as blocks, in the same tiles as textures.Tiled. It
// never changes once it is shared, and an edit makes a new one with the
// untouched tiles in common.
type Chain struct {
	Format Format
	Levels []Level
}

// Level is one mip. Each tile is as EncodeTile returns it.
type Level struct {
	textures.Grid
	Tiles [][]byte
}

// Shares reports whether two levels of one size have the very same tile i.
func (l Level) Shares(other Level, i int) bool { return &l.Tiles[i][0] == &other.Tiles[i][0] }
