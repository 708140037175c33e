package materials

import (
	"fmt"
	"slices"
	"strings"
)

// Shader chooses between the solid shader and the modes of the see-through one.
type Shader string

// The shader kinds.
const (
	Solid  Shader = "solid"
	Glass  Shader = "glass"
	Leaves Shader = "leaves"
	Fire   Shader = "fire"
)

// Shaders lists the kinds in menu order.
var Shaders = []Shader{Solid, Glass, Leaves, Fire}

// UnmarshalText reads a kind in any letter case.
func (s *Shader) UnmarshalText(name []byte) error {
	*s = Shader(strings.ToLower(string(name)))
	if !slices.Contains(Shaders, *s) {
		return fmt.Errorf("the shader %q is not one of %q", name, Shaders)
	}
	return nil
}
