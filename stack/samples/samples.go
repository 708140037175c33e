// Package samples holds the built-in documents.
package samples

import (
	"patina/assets/shapes"
	"patina/stack"
)

// Names lists the samples in menu order.
var Names = []string{"sample", "ball", "cube", "plane"}

// Open makes the sample of that name, or returns nil if there is none.
func Open(name string) *stack.Document {
	switch name {
	case "sample", "ball":
		return stack.New("Material ball", shapes.MaterialBall())
	case "cube":
		return stack.New("Cube", shapes.Cube())
	case "plane":
		return stack.New("Plane", shapes.Plane())
	}
	return nil
}
