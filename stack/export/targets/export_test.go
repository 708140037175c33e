package targets

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/export"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/textures/mips"
)

func TestTheStandardStackHasItsFormatsAndFullChains(t *testing.T) {
	for _, size := range [][2]int{{128, 96}, {12, 4}} {
		doc := textured(onSquare(nil), materials.ColorMap)
		for _, id := range doc.Sheets() {
			doc.Sheet(id).Width, doc.Sheet(id).Height = size[0], size[1]
		}
		dir, report := exported(t, doc, export.Options{})
		files := contents(t, dir)
		want := []string{"albedo.dds", "detail.png", "forms.png", "light.dds", "material.json", "optics.dds", "zones.dds"}
		if !slices.Equal(report.Files, want) || !slices.Equal(slices.Sorted(maps.Keys(files)), want) {
			t.Fatalf("reported %v, wrote %d files", report.Files, len(files))
		}
		full := mips.Count(size[0], size[1])
		for name, want := range map[string]imagefile.Info{
			"albedo.dds": {Format: "dxt5", Mips: full}, "optics.dds": {Format: "dxt5", Mips: full}, "forms.png": {Format: "png", Mips: 1},
			"light.dds": {Format: "dxt5", Mips: full}, "zones.dds": {Format: "dxt3", Mips: full},
		} {
			want.Width, want.Height = size[0], size[1]
			if got, err := imagefile.Describe(name, []byte(files[name])); got != want {
				t.Errorf("%s is %v (%v), want %v", name, got, err, want)
			}
		}
	}
	dir, _ := exported(t, onSquare(nil), export.Options{})
	for _, level := range levelsIn(t, dir, "light.dds") {
		if furthest(level.Pix, []uint8{0, 0, 0, 255}) != 0 {
			t.Errorf("a neutral light is not neutral at %d×%d", level.Width, level.Height)
		}
	}
}

func TestPillowAndImageMagickSeeWhatWeDo(t *testing.T) {
	dir, report := exported(t, textured(onSquare(nil), materials.ReliefMap), export.Options{})
	readers := map[string]func(path string) *exec.Cmd{
		"Pillow": func(path string) *exec.Cmd {
			const script = "import sys, PIL.Image; sys.stdout.buffer.write(PIL.Image.open(sys.argv[1]).convert('RGBA').tobytes())"
			return exec.Command("/usr/bin/python3", "-c", script, path)
		},
		"ImageMagick": func(path string) *exec.Cmd { return exec.Command("convert", path, "-depth", "8", "rgba:-") },
	}
	for reader, command := range readers {
		t.Run(reader, func(t *testing.T) {
			if reader == "Pillow" && exec.Command("/usr/bin/python3", "-c", "import PIL").Run() != nil {
				t.Skip("not installed")
			}
			for _, name := range slices.DeleteFunc(slices.Clone(report.Files), func(name string) bool { return !imagefile.IsImage(name) }) {
				theirs, err := command(filepath.Join(dir, name)).Output()
				if errors.Is(err, exec.ErrNotFound) {
					t.Skip("not installed")
				}
				if ours := texelsIn(t, dir, name).Pix; err != nil || len(theirs) != len(ours) || furthest(ours, theirs) > 1 {
					t.Errorf("%s differs (%v)", name, err)
				}
			}
		})
	}
}

func TestThePNGExportIsThePreviewWithoutHiddenLayers(t *testing.T) {
	doc := textured(onSquare(nil), materials.ReliefMap)
	hidden := layers.New("Hidden", layers.Channels{materials.Albedo: layers.Flat(1)})
	hidden.Hidden = true
	doc.Materials[0].Layers = append(doc.Materials[0].Layers, hidden)
	preview, err := composite.Of(t.Context(), doc)
	if err != nil {
		t.Fatal(err)
	}
	dir, _ := exported(t, doc, export.Options{Target: "png"})
	for texture := range materials.ReliefMap {
		if !bytes.Equal(texelsIn(t, dir, texture.String()+".png").Pix, preview.OfPart(0, texture).Join().Pix) {
			t.Errorf("%v differs from the preview", texture)
		}
	}
	if !bytes.Equal(texelsIn(t, dir, "albedo.png").Pix, rolling(side, materials.AlbedoMap).Pix) {
		t.Error("the hidden layer shows")
	}
}

func TestColourUnderAlphaZeroIsAveragedAsLight(t *testing.T) {
	doc := onSquare(nil)
	checker := painted(side, side, func(x, y int) [4]uint8 { v := uint8((x + y) % 2 * 255); return [4]uint8{v, v, v, 0} })
	assign(doc, materials.AlbedoMap, checker)
	assign(doc, materials.OpticsMap, checker)
	assign(doc, materials.LightMap, textures.Solid(side, side, [4]uint8{128, 128, 128, 0}))
	dir, _ := exported(t, doc, export.Options{})
	for name, want := range map[string][]uint8{
		"albedo.dds": {188, 188, 188, 0}, "optics.dds": {128, 128, 128, 0}, "light.dds": {128, 128, 128, 0},
	} {
		for _, level := range levelsIn(t, dir, name)[1:] {
			if furthest(level.Pix, want) > 1 {
				t.Errorf("%s at %d wide is %v, want %v", name, level.Width, level.Pix[:4], want)
			}
		}
	}
	assign(doc, materials.LightMap, painted(side, side, func(x, _ int) [4]uint8 { return [4]uint8{128, 128, 128, uint8(x / (side - 1))} }))
	dir, _ = exported(t, doc, export.Options{Target: "png", MaterialSide: 16, ObjectSide: 100})
	if albedo := texelsIn(t, dir, "albedo.png"); albedo.Width != 16 || furthest(albedo.Pix, []uint8{188, 188, 188, 0}) != 0 {
		t.Errorf("a smaller albedo is %d wide and %v", albedo.Width, albedo.Pix[:4])
	}
	if light := texelsIn(t, dir, "light.png"); light.Width != 100 || furthest(light.Row(0)[:4*90], []uint8{128, 128, 128, 0}) != 0 {
		t.Errorf("a larger light is %d wide and %v", light.Width, light.Pix[:4])
	}
}

func TestCompressedLeavesKeepTheirCoverage(t *testing.T) {
	doc := onSquare(nil)
	doc.Objects[0].Resize(256)
	assign(doc, materials.ZonesMap, painted(256, 256, func(x, y int) (texel [4]uint8) {
		if dx, dy := x%13-6, (y+x/13*3)%9-4; dx*dx+3*dy*dy < 20 {
			texel[3] = 255
		}
		return texel
	}))
	coverage := func(b *textures.Bytes) (share float32) {
		for i := 3; i < len(b.Pix); i += 4 {
			share += float32(b.Pix[i]/128) / float32(b.Width*b.Height)
		}
		return share
	}
	dir, _ := exported(t, doc, export.Options{Dither: true})
	levels := levelsIn(t, dir, "zones.dds")
	for _, level := range levels[:5] {
		if ratio := coverage(level) / coverage(levels[0]); !(ratio > 0.98 && ratio < 1.02) {
			t.Errorf("%d wide has %.3f of the top's coverage", level.Width, ratio)
		}
	}
}

func TestMemoryIsTheSizeOfTheBlocks(t *testing.T) {
	doc := textured(onSquare(nil), materials.ColorMap)
	comp, err := composite.Of(t.Context(), doc)
	if err != nil {
		t.Fatal(err)
	}
	const header, rgbaChain = 128, 4 * (32*32 + 16*16 + 8*8 + 4*4 + 2*2 + 1)
	o := export.Options{MaterialSide: 32, ObjectSide: 32}
	dir, _ := exported(t, doc, o)
	want := export.Memory{Stack: 4*(len(contents(t, dir)["albedo.dds"])-header) + rgbaChain, GLTF: 4 * rgbaChain}
	if got := export.NewPlan(comp, o).Memory(); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnExportThatStopsLeavesThePreviousOne(t *testing.T) {
	dir, _ := exported(t, onSquare(nil), export.Options{})
	before := contents(t, dir)
	changed := textured(onSquare(nil), materials.ReliefMap)
	for _, stopAt := range []float32{0, 0.6, 0.99} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Write(ctx, changed, dir, export.Options{}, func(done float32) {
			if done >= stopAt {
				cancel()
			}
		})
		cancel()
		if !errors.Is(err, context.Canceled) || !maps.Equal(contents(t, dir), before) {
			t.Errorf("cancelling at %v gave %v, or changed the folder", stopAt, err)
		}
	}
	if err := os.Mkdir(filepath.Join(dir, "colormap.dds"), 0o777); err != nil {
		t.Fatal(err)
	}
	_, err := Write(t.Context(), changed, dir, export.Options{}, nil)
	if err == nil || !strings.Contains(err.Error(), "colormap.dds") || !maps.Equal(contents(t, dir), before) {
		t.Errorf("a folder in a file's way gave %v, or changed the rest", err)
	}
}

func TestAnExportNeverOverwritesItsOwnSource(t *testing.T) {
	dir := t.TempDir()
	doc := onSquare(nil)
	path := filepath.Join(dir, "albedo.png")
	if err := os.WriteFile(path, []byte("the artist's"), 0o600); err != nil {
		t.Fatal(err)
	}
	doc.Materials[0].Fill(materials.Albedo, layers.Source{Picture: &layers.Picture{Path: path, Image: rolling(8, 0)}})
	_, err := Write(t.Context(), doc, dir, export.Options{Target: "png"}, nil)
	if err == nil || !maps.Equal(contents(t, dir), map[string]string{"albedo.png": "the artist's"}) {
		t.Errorf("got %v, or the folder changed", err)
	}
}

// BenchmarkStack composites and exports five textures that have detail in every channel, onto a model with islands.
func BenchmarkStack(b *testing.B) {
	for _, side := range []int{2048, 4096} {
		for _, target := range []string{"dds", "png"} {
			b.Run(fmt.Sprint(target, side), func(b *testing.B) {
				doc := stack.New("Ball", shapes.MaterialBall())
				for _, id := range doc.Sheets() {
					doc.Sheet(id).Resize(side)
				}
				textured(doc, materials.ColorMap)
				b.ReportAllocs()
				for b.Loop() {
					if _, err := Write(b.Context(), doc, b.TempDir(), export.Options{Target: target}, nil); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
