package cli

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patina/textures"
	"patina/textures/imagefile"
)

func TestBestFitNormalsAreFourTimesCloserToA16BitMap(t *testing.T) {
	const side = 64
	random := rand.New(rand.NewPCG(1, 2))
	source := textures.New[uint16](side, side)
	for texel := range side * side {
		n := textures.Normal{X: 0.5 * float32(random.NormFloat64()), Y: 0.5 * float32(random.NormFloat64()), Z: 1}
		source.Pix[4*texel+3] = math.MaxUint16
		textures.SetNormal(source.Pix[4*texel:], n.Unit())
	}
	set := t.TempDir()
	for name, img := range map[string]textures.Image{
		"rock_nor_gl.png": source, "rock_diffuse.png": textures.Solid(side, side, [4]uint8{120, 110, 100, 255}),
	} {
		var file strings.Builder
		err := imagefile.EncodePNG(&file, img)
		if err != nil || os.WriteFile(filepath.Join(set, name), []byte(file.String()), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	meanError := func(format string) (mean float32) {
		var said strings.Builder
		out := t.TempDir()
		Run(t.Context(), []string{
			"export", set, "-o", out, "--target", "png", "--normals", format, "--resolution", "64", "--set", "decay=flat",
		},
			&Terminal{Out: &said, Err: &said})
		forms, err := imagefile.Read(filepath.Join(out, "forms.png"))
		if err != nil {
			t.Fatal(said.String())
		}
		stored := textures.Convert[uint8](forms)
		for texel := range side * side {
			got := textures.NormalAt(stored.Pix[4*texel:]).Unit()
			want := textures.NormalAt(source.Pix[4*texel:]).Unit()
			mean += textures.Normal{X: got.X - want.X, Y: got.Y - want.Y, Z: got.Z - want.Z}.Length() / (side * side)
		}
		return mean
	}
	fitted, plain := meanError("best-fit"), meanError("png")
	t.Logf("best fit is %.1f times closer", plain/fitted)
	if !(plain > 4*fitted) {
		t.Fail()
	}
}
