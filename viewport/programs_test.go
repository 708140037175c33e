package viewport

import (
	"fmt"
	"testing"
)

// useSurfaces draws nothing, but asks for variants as one picture would. It returns how many had to be compiled.
func useSurfaces(t *testing.T, r *Renderer, first, count int) int {
	t.Helper()
	before := r.Stats().Compiles
	err := r.do(func(p *pipeline) error {
		p.programs.beginPicture()
		for i := range count {
			p.programs.surface("depth", fmt.Sprint("VARIANT_", first+i)).Use()
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return r.Stats().Compiles - before
}

func TestOldShaderVariantsAreFreed(t *testing.T) {
	r := open(t)
	before := r.Stats().Programs
	for i := range 3 * keptSurfaces {
		useSurfaces(t, r, i, 1)
	}
	if compiled := useSurfaces(t, r, 2*keptSurfaces, keptSurfaces); compiled != 0 {
		t.Errorf("%d of the latest variants were compiled again", compiled)
	}
	if held := r.Stats().Programs - before; held != keptSurfaces {
		t.Errorf("%d variants are held, want %d", held, keptSurfaces)
	}
}

func TestASceneOfManyShaderVariantsCompilesThemOnce(t *testing.T) {
	r := open(t)
	useSurfaces(t, r, 0, 2*keptSurfaces)
	if compiled := useSurfaces(t, r, 0, 2*keptSurfaces); compiled != 0 {
		t.Errorf("the second picture compiled %d variants", compiled)
	}
}
