// Package animated writes pictures that move: animated PNG, which loses nothing, and GIF, which plays anywhere.
package animated

import (
	"time"

	"patina/textures"
)

// Frame is sRGB with straight alpha. All frames of an animation have one size. Every animation loops.
type Frame struct {
	Image *textures.Bytes
	Delay time.Duration
}
