package cli

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"patina/materials"
	"patina/materials/library"
	"patina/stack/importers"
	"patina/textures/noise"
)

func TestAPhotographGivesATextureSetOrALibraryMaterial(t *testing.T) {
	input := inputPNG(t, noise.Pattern{Kind: "pebbles"}.Render(96, 64))
	dir, file := filepath.Join(t.TempDir(), "set"), filepath.Join(t.TempDir(), "Pebbles.toml")
	for _, output := range []string{dir, dir, file} {
		var said strings.Builder
		args := []string{"photo", input, "-o", output, "--size", "64", "--corners", "4,4,70,0,70,64,4,60"}
		if status := Run(t.Context(), args, &Terminal{Out: io.Discard, Err: &said}); status != exitSuccess {
			t.Fatalf("status %d: %s", status, &said)
		}
	}
	doc, _, err := importers.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	m, err := library.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []materials.Channel{materials.Albedo, materials.Smoothness, materials.ReliefNormal, materials.ReliefHeight} {
		if doc.Materials[0].Layers[0].Channels[c].Picture == nil || m.Surface.Channels[c].Picture == nil {
			t.Errorf("%v has no picture", c)
		}
	}
}

func TestPhotoRefusesNonsenseInOneLine(t *testing.T) {
	input := inputPNG(t, noise.Pattern{Kind: "pebbles"}.Render(64, 64))
	for flag, cause := range map[string]string{
		"--corners=1,2,3": "eight", "--corners=0,0,99,0,64,64,0,64": "outside", "--corners=0,0,0,64,64,64,64,0": "clockwise",
		"--size=9000": "4096", "--even=2": "0 to 1",
	} {
		var said strings.Builder
		status := Run(t.Context(), []string{"photo", input, "-o", t.TempDir(), flag}, &Terminal{Out: io.Discard, Err: &said})
		if status != exitUsage || strings.Count(said.String(), "\n") != 1 || !strings.Contains(said.String(), cause) {
			t.Errorf("%s: status %d, and it said %q", flag, status, &said)
		}
	}
}
