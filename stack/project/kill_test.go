package project

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
)

// TestMain lets the test binary stand in for a window that is to be killed.
func TestMain(m *testing.M) {
	if dir := os.Getenv("PATINA_TEST_VICTIM"); dir != "" {
		saveForever(dir)
	}
	os.Exit(m.Run())
}

func saveForever(dir string) {
	doc := small()
	path := filepath.Join(dir, "a"+Extension)
	autosaver := must(StartAutosaver(filepath.Join(dir, "recovery"), func(err error) { panic(err) }))
	unsaved := small()
	unsaved.Name = "unsaved"
	autosaver.Offer(unsaved, path)
	written := filepath.Join(autosaver.folder, homeFile)
	for _, err := os.Stat(written); err != nil; _, err = os.Stat(written) {
		time.Sleep(time.Millisecond)
	}
	doc.Materials[0].Layers[0].Set(materials.Albedo, layers.Source{Picture: &layers.Picture{Image: textures.New[uint8](512, 512)}})
	for count := range 100_000 {
		doc.Name = strconv.Itoa(count)
		must(0, Save(path, doc))
		fmt.Println(count)
	}
	os.Exit(1)
}

func TestAKillLeavesTheLastSaveAndOffersTheUnsavedWork(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		dir := t.TempDir()
		path, root := filepath.Join(dir, "a"+Extension), filepath.Join(dir, "recovery")
		victim := exec.Command(os.Args[0])
		victim.Env = append(os.Environ(), "PATINA_TEST_VICTIM="+dir)
		saves := bufio.NewScanner(must(victim.StdoutPipe()))
		must(0, victim.Start())
		saves.Scan()
		if live := Recoveries(root); len(live) > 0 {
			t.Errorf("a running window's work is offered: %v", live)
		}
		time.Sleep(time.Duration(rng.IntN(20_000)) * time.Microsecond)
		must(0, victim.Process.Kill())
		finished := 0
		for saves.Scan() {
			finished = must(strconv.Atoi(saves.Text()))
		}
		_ = victim.Wait()

		if onDisk := must(strconv.Atoi(must(Load(path)).Name)); onDisk < finished {
			t.Errorf("save %d finished, but the file holds save %d", finished, onDisk)
		}
		left := Recoveries(root)
		if len(left) != 1 || left[0].Home != path || must(Load(left[0].Path)).Name != "unsaved" {
			t.Fatalf("the work on offer is %v", left)
		}
		must(0, left[0].Discard())
		if len(Recoveries(root)) > 0 {
			t.Error("discarded work is still offered")
		}
	}
}

func TestAClosedAutosaverKeepsWorkOnlyIfAsked(t *testing.T) {
	for keep, want := range map[bool]int{false: 0, true: 1} {
		root := t.TempDir()
		autosaver := must(StartAutosaver(root, func(err error) { t.Error(err) }))
		autosaver.Offer(small(), "")
		must(0, autosaver.Close(keep))
		if len(Recoveries(root)) != want {
			t.Errorf("with keep %v the work on offer is %v", keep, Recoveries(root))
		}
	}
}
