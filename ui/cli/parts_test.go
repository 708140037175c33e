package cli

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"patina/assets/raster"
	"patina/stack"
	"patina/stack/project"
)

func TestFlagsSayWhatPartsAreFor(t *testing.T) {
	dir := t.TempDir()
	model := filepath.Join(dir, "chest.obj")
	text := "v 0 0 0\nv 1 0 0\nv 0 1 0\no Box\nf 1 2 3\no Lid [top]\nf 1 2 3\no UCX_Box\nf 1 2 3\n"
	if err := os.WriteFile(model, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	for flag, want := range map[string]struct{ drawn, baked []int }{
		"--hide=lid*":         {[]int{0}, []int{0, 1}},
		"--no-bake=Lid [top]": {[]int{0, 1}, []int{0}},
		"--hull=box":          {[]int{1}, []int{1}},
		"--show=*":            {[]int{0, 1, 2}, []int{0, 1, 2}},
		"--hide=Door":         {},
		"--hull=*":            {},
		"--lod=1":             {},
	} {
		var said strings.Builder
		path := filepath.Join(t.TempDir(), "a.patina")
		status := Run(t.Context(), []string{"new", model, "-o", path, "--resolution=16", flag}, &Terminal{Out: io.Discard, Err: &said})
		doc, err := project.Load(path)
		if want.drawn == nil {
			if name, _, _ := strings.Cut(flag, "="); status == 0 || !strings.Contains(said.String(), name) {
				t.Errorf("%s: status %d, and it said %q", flag, status, said.String())
			}
		} else if err != nil || !slices.Equal(doc.DrawnParts(), want.drawn) || !slices.Equal(doc.BakedParts(), want.baked) {
			t.Errorf("%s: it said %q, and gave other parts or %v", flag, said.String(), err)
		} else if laidOut := doc.PartsOf(stack.ObjectID(0)); !raster.Check(doc.Model, laidOut, 1).Unique() {
			t.Errorf("%s: the parts %v share texels", flag, laidOut)
		}
	}
}
