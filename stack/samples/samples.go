// Package samples holds the built-in documents.
package samples

import (
	"patina/assets"
	"patina/assets/shapes"
	"patina/materials/library"
	"patina/stack"
)

// Names lists the samples in menu order.
var Names = []string{"sample", "ball", "cube", "plane", "crate", "drum"}

// Open makes the sample of that name, or returns nil if there is none.
func Open(name string) *stack.Document {
	switch name {
	case "sample":
		return shrine(keptBakes())
	case "ball":
		return preview("Material ball", shapes.MaterialBall(), "Aged bronze")
	case "cube":
		return preview("Cube", shapes.Cube(), "Red brick")
	case "crate":
		return stack.New("Crate", shapes.Crate())
	case "drum":
		return stack.New("Drum", shapes.Drum())
	case "plane":
		return preview("Plane", shapes.Plane(), "Zellige tiles")
	}
	return nil
}

func preview(name string, model *assets.Model, material string) *stack.Document {
	doc := stack.New(name, model)
	doc.AssignEverywhere(library.Builtin(material))
	return doc
}
