// Package glsl holds the shading model for graphics cards: pure functions with
// no samplers, in the subset that GLSL 1.20, GLSL 3.30 and Godot share. Package
// materials is its twin in Go, and the golden table holds the two together.
package glsl

import "embed"

// Files are the includes. None includes another; Order says which come first.
//
//go:embed *.glsl
var Files embed.FS

// Order lists the includes so that each needs only those before it.
var Order = []string{
	"surface.glsl", "condition.glsl", "stack.glsl", "plane.glsl", "lighting.glsl", "weather.glsl", "palette.glsl", "see_through.glsl",
}
