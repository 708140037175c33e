package viewport

import (
	"maps"
	"slices"
	"strings"

	"patina/viewport/gpu"
	"patina/viewport/shaders"
)

// keptSurfaces is how many variants of the surface shaders stay compiled, unless one picture needs more.
// Their switches make thousands of them, and a software driver holds about 5 MB for each.
const keptSurfaces = 16

// programCache compiles a pair of shaders when first asked.
// Each switch turns a whole feature on, such as shadows or sparkle.
type programCache struct {
	device *gpu.Device
	// passes have few variants, and are all kept.
	passes   map[string]*gpu.Program
	surfaces map[string]*surfaceVariant
	// picture counts the pictures begun.
	picture int
	// usedFiles names every shader file that was ever compiled.
	usedFiles map[string]bool
}

type surfaceVariant struct {
	program     *gpu.Program
	lastPicture int
}

func newProgramCache(device *gpu.Device) programCache {
	return programCache{
		device:    device,
		passes:    map[string]*gpu.Program{},
		surfaces:  map[string]*surfaceVariant{},
		usedFiles: map[string]bool{},
	}
}

func (c *programCache) pass(vertex, fragment string, switches ...string) *gpu.Program {
	key := programKey(vertex, fragment, switches)
	if c.passes[key] == nil {
		c.passes[key] = c.compile(vertex, fragment, switches)
	}
	return c.passes[key]
}

func (c *programCache) surface(fragment string, switches ...string) *gpu.Program {
	key := programKey("model", fragment, switches)
	if c.surfaces[key] == nil {
		c.surfaces[key] = &surfaceVariant{program: c.compile("model", fragment, switches)}
	}
	c.surfaces[key].lastPicture = c.picture
	return c.surfaces[key].program
}

func programKey(vertex, fragment string, switches []string) string {
	return strings.Join(append([]string{vertex, fragment}, switches...), " ")
}

func (c *programCache) compile(vertex, fragment string, switches []string) *gpu.Program {
	vertexFile, fragmentFile := vertex+".vert", fragment+".frag"
	c.usedFiles[vertexFile] = true
	c.usedFiles[fragmentFile] = true
	return c.device.NewProgram(fragment, shaders.Source(vertexFile), shaders.Source(fragmentFile, switches...))
}

// beginPicture frees the surface variants that have gone unused for longest. The last picture's always stay.
func (c *programCache) beginPicture() {
	oldestFirst := slices.SortedFunc(maps.Keys(c.surfaces), func(a, b string) int {
		return c.surfaces[a].lastPicture - c.surfaces[b].lastPicture
	})
	for _, key := range oldestFirst {
		variant := c.surfaces[key]
		if len(c.surfaces) <= keptSurfaces || variant.lastPicture == c.picture {
			break
		}
		variant.program.Free()
		delete(c.surfaces, key)
	}
	c.picture++
}
