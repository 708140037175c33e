package ui

import (
	"flag"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"

	"gioui.org/io/key"

	"patina/stack"
	"patina/stack/safefile"
	"patina/ui/shell"
	"patina/ui/shell/shelltest"
	"patina/viewport"
)

var (
	soakActions = flag.Int("soak.actions", 600, "how many random actions the soak test takes")
	soakSeed    = flag.Uint64("soak.seed", 1, "the seed of those actions")
)

// warmUp uses what is made when first needed and then kept: the samples, the library and its studio, and the viewport's passes.
func (m *monkey) warmUp(draw func(viewport.Scene)) {
	show := func(label string) {
		m.Shell.Files.DiscardUnsaved()
		m.Command(label)
		m.settleSmall(label)
		draw(m.Shell.View.Shown)
	}
	for _, a := range m.Shell.Actions.All() {
		if strings.HasPrefix(a.Label, "New from the ") {
			show(a.Label)
		}
	}
	m.Shell.Edit("Screen occlusion", func(d *stack.Document) { d.Stage.Obscurance = true })
	for _, label := range []string{"Edit a look", "Wireframe", "3D and 2D views", "Validation", "Shaded", "3D view", "Wireframe"} {
		show(label)
	}
	show("Show the Library panel")
	m.Until("a thumbnail", func() bool {
		drawn, _ := os.ReadDir(filepath.Join(m.Shell.Folder, "thumbnails"))
		return len(drawn) > 0
	})
}

// reset goes back to the plain cube, and waits until no more goroutines run than did at the start.
func (m *monkey) reset(t *testing.T, goroutines int) {
	for range 4 {
		m.Key(key.NameEscape, 0)
	}
	for _, job := range m.Shell.Jobs.List {
		job.Cancel()
	}
	m.Until("jobs to end", func() bool { return len(m.Shell.Jobs.List) == 0 })
	// Views other than the shaded one, saved materials and thumbnails under way hold memory by right.
	for _, a := range m.Shell.Actions.All() {
		if a.Label == "As shipped" && a.Checked() {
			a.Run()
		}
	}
	if err := os.RemoveAll(m.library); err != nil {
		t.Fatal(err)
	}
	m.Command("Read the library folder again")
	m.Shell.ShowPanel(shell.TexturesPanel)
	m.Shell.View.State.Show(viewport.View{})
	m.Shell.Files.Open(shelltest.PlainCube(t)) // a new one, as the last may have been saved over
	m.Until("the background to go quiet", func() bool { return m.Shell.Settled() && runtime.NumGoroutine() <= goroutines })
	// So do the last three skies, of which the thumbnails' may or may not be one.
	for _, name := range []string{"noon", "sunset", "overcast"} {
		if _, err := (stack.Stage{Sky: stack.Sky{Name: name}}).Light(); err != nil {
			t.Fatal(err)
		}
	}
}

// holdings are what the window and the renderer keep at rest.
type holdings struct {
	heap, programs, otherObjects int
}

func (h holdings) String() string {
	return fmt.Sprintf("%d MB of heap, %d shader programs, %d other OpenGL objects", h.heap>>20, h.programs, h.otherObjects)
}

// outgrows allows for what is first needed late and then kept.
func (h holdings) outgrows(first holdings) bool {
	const (
		thumbnails        = 16 << 20
		samplersAndNoises = 4
		// The warm-up uses four of the sixteen variants that the viewport keeps.
		surfaceVariants = 12
		rarePasses      = 8
	)
	return h.heap > first.heap+thumbnails ||
		h.otherObjects > first.otherObjects+samplersAndNoises ||
		h.programs > first.programs+surfaceVariants+rarePasses
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// leaveProfiles shows, with -artifacts, what a failed test holds and waits for.
func leaveProfiles(t *testing.T) {
	for _, name := range []string{"heap", "goroutine"} {
		if t.Failed() {
			path := filepath.Join(t.ArtifactDir(), name+".pprof")
			t.Log(safefile.Write(path, func(w io.Writer) error { return pprof.Lookup(name).WriteTo(w, 0) }))
		}
	}
}

// TestRandomActions draws with a real renderer as it goes. "make soak" runs 10,000 under the race detector.
func TestRandomActions(t *testing.T) {
	renderer, err := viewport.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer renderer.Close()
	draw := func(scene viewport.Scene) {
		scene.Size = image.Pt(96, 64)
		if scene.Composite != nil {
			if _, err := renderer.Render(t.Context(), scene, 1, nil); err != nil {
				t.Fatal(err)
			}
		}
	}
	m := newMonkey(t)
	defer leaveProfiles(t)
	plain, goroutines := m.Shell.View.Shown, runtime.NumGoroutine()+1 // the thumbnails' renderer starts later
	m.warmUp(draw)
	rest := func() holdings {
		m.reset(t, goroutines)
		draw(plain)
		stats := renderer.Stats()
		return holdings{heap: liveHeap(), programs: stats.Programs, otherObjects: stats.Objects - stats.Programs}
	}
	const round = 100
	first := rest()
	t.Logf("at first: %v", first)
	for done := 0; done < *soakActions; done += round {
		for i := range round {
			m.act()
			if i%4 == 0 {
				draw(m.Shell.View.Shown)
			}
			if err := m.Shell.Document().Validate(); err != nil {
				t.Fatalf("after %d actions: %v", done+i+1, err)
			}
			for _, message := range m.Shell.Messages.List {
				if strings.Contains(message.Text, "a fault in Patina") {
					t.Fatalf("after %d actions: %s", done+i+1, message.Text)
				}
			}
		}
		now := rest()
		t.Logf("after %d actions: %v", done+round, now)
		if now.outgrows(first) {
			t.Fatal("that is more than at first")
		}
	}
	m.report(*soakActions)
}
