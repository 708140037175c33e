package kit_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"gioui.org/f32"
	"gioui.org/gpu/headless"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/textures"
	"patina/ui/kit"
	"patina/ui/kit/kittest"
)

const scribbleSide = 200

// scribble draws a heap of everything. One thing in it depends on the frame.
func scribble(window kit.Box, seed uint64, frame int) {
	random := rand.New(rand.NewPCG(seed, 0))
	somewhere := func() kit.Box {
		corner := image.Pt(random.IntN(scribbleSide), random.IntN(scribbleSide)).Sub(image.Pt(20, 20))
		return window.At(image.Rectangle{corner, corner.Add(image.Pt(4+random.IntN(80), 4+random.IntN(40)))})
	}
	for i := range 40 {
		b := somewhere()
		c := color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), 0x80, 0xff}
		if random.IntN(2) == 1 {
			c.A = 0x90
		}
		if i == 20 {
			c.B = uint8(100 * frame)
		}
		kinds := []func(){
			func() { b.Fill(c) },
			func() { b.RoundBy(9, c) },
			func() { b.Text(kit.Body.In(c), "Verdigris") },
			func() { b.Icon(icons.ActionAutorenew, c) },
			func() { b.Inset(3, 6).Clip(func(kit.Box) { b.Round(c) }) },
			func() { b.Outline(c) },
			func() { b.Stroke(c, 3, f32.Pt(10, 10), f32.Pt(float32(b.Rect.Min.X)/4, 40)) },
		}
		kinds[random.IntN(len(kinds))]()
	}
}

func TestPatchesLookLikeGiosOwnDrawing(t *testing.T) {
	t.Setenv("EGL_PLATFORM", "surfaceless")
	screen, err := headless.NewWindow(scribbleSide, scribbleSide)
	if err != nil {
		t.Fatal(err)
	}
	defer screen.Release()
	shoot := func(d *kittest.Driver) *image.RGBA {
		d.Send()
		shot := image.NewRGBA(image.Rect(0, 0, scribbleSide, scribbleSide))
		if screen.Frame(&d.Ops) != nil || screen.Screenshot(shot) != nil {
			t.Fatal("cannot take a screenshot")
		}
		return shot
	}
	for seed := range uint64(20) {
		frame := 0
		draw := func(window kit.Box) { scribble(window, seed, frame) }
		patched := kittest.New(t, scribbleSide, scribbleSide, draw)
		floating := kittest.New(t, scribbleSide, scribbleSide, func(window kit.Box) { window.Overlay(draw) })
		for ; frame < 2; frame++ {
			got, want := shoot(patched), shoot(floating)
			for i := range got.Pix {
				// A picture's alpha has 8 bits of linear light, which is several levels in the dark.
				a, b := max(got.Pix[i], want.Pix[i]), min(got.Pix[i], want.Pix[i])
				if a-b > 4 && textures.LinearOfByte[a]-textures.LinearOfByte[b] > 1.0/0xff {
					x, y := i/4%scribbleSide, i/4/scribbleSide
					t.Fatalf("seed %d, frame %d: pixel %d,%d has %d, not %d", seed, frame, x, y, got.Pix[i], want.Pix[i])
				}
			}
		}
	}
}
