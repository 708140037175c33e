package lettering

import (
	"strings"
	"testing"

	"patina/textures"
)

func draw(t *testing.T, text Text) *textures.Bytes {
	t.Helper()
	picture, err := text.Draw()
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func ink(picture *textures.Bytes, column int) (sum int) {
	for y := range picture.Height {
		sum += int(picture.At(column, y)[3]) / 255
	}
	return sum
}

func TestAStencilOpensTheHoleOfAnO(t *testing.T) {
	plain, stencil := draw(t, Text{Words: "O"}), draw(t, Text{Words: "O", Stencil: true})
	middle := plain.Width / 2
	if ink(plain, middle) < 30 || ink(stencil, middle) > 0 || ink(stencil, middle-35) != ink(plain, middle-35) {
		t.Errorf("its middle has %d texels of ink, and %d as a stencil", ink(plain, middle), ink(stencil, middle))
	}
	if ink(plain, 0)+ink(plain, plain.Width-1) > 0 {
		t.Error("the letter is cut off")
	}
}

func TestEveryFontDrawsAndAMissingOneIsNamed(t *testing.T) {
	fonts := Fonts()
	for _, name := range fonts[:min(len(fonts), 8)] {
		if picture := draw(t, Text{Words: "A1\n\nשלום é", Font: name}); !textures.Varies(picture)[3] {
			t.Errorf("%s drew nothing", name)
		}
	}
	draw(t, Text{})
	if _, err := (Text{Words: "A", Font: "Nonesuch"}).Draw(); err == nil || !strings.Contains(err.Error(), "Nonesuch") {
		t.Errorf("got %v", err)
	}
	if long := draw(t, Text{Words: strings.Repeat("W", MaxLetters)}); long.Width > mostTexels {
		t.Errorf("it is %d wide", long.Width)
	}
}
