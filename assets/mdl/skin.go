package mdl

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/textures"
)

// Read reads the model at path, wearing the skin of that number, or the first.
func Read(data []byte, path, skin string) (*assets.Scene, error) {
	m, err := Parse(data)
	if err != nil {
		return nil, err
	}
	m.Mesh.Name = filepath.Base(path)
	scene := &assets.Scene{Meshes: []assets.Mesh{m.Mesh}}
	if len(m.Skins) == 0 {
		scene.Meshes[0].Surface = assets.NoSurface
		return scene.Checked()
	}
	for i := range m.Skins {
		scene.Choices = append(scene.Choices, strconv.Itoa(i))
	}
	number := slices.Index(scene.Choices, cmp.Or(skin, "0"))
	if number < 0 {
		return nil, fmt.Errorf("it has skins 0 to %d, and no %q", len(m.Skins)-1, skin)
	}
	palette := FindPalette(filepath.Dir(path))
	if palette == nil {
		palette = greyPalette()
		scene.Note("Its skin is grey, as Quake's palette was not found. Put %s, or the PAK that holds it, in the game's folder.", paletteName)
	}
	scene.Surfaces = []assets.Surface{m.surface(path, number, palette)}
	scene.TeamColors = &[2]mgl32.Vec3{palette.linear(Shirt + 15), palette.linear(Pants + 15)}
	return scene.Checked()
}

func (p *Palette) linear(index int) (color mgl32.Vec3) {
	for i, stored := range p[index] {
		color[i] = textures.LinearOfByte[stored]
	}
	return color
}

// surface lets files beside the model replace its skin and its colormap, as engines do.
func (m *Model) surface(path string, number int, palette *Palette) assets.Surface {
	indices := m.Skins[number].Frames[0]
	prefix := fmt.Sprint(path, "_", number)
	if m.Skins[number].Ends != nil {
		prefix += "_0"
	}
	input := func(suffix string, used bool, texel func(index uint8) [3]uint8) assets.Input {
		in := assets.Constant(1)
		for _, extension := range []string{".tga", ".png", ".jpg"} {
			if file, ok := assets.FindAnyCase(prefix + suffix + extension); ok {
				in.Image = assets.ImageAt(file)
				return in
			}
		}
		if !used {
			return assets.Input{}
		}
		in.Image = &assets.Image{Name: filepath.Base(prefix) + suffix, Pixels: m.Paint(indices, texel)}
		return in
	}
	s := assets.NewSurface(fmt.Sprint("Skin ", number))
	s.Roughness, s.Specular = assets.Constant(0.8), assets.Constant(0.3)
	s.Color = input("", true, func(index uint8) [3]uint8 { return palette[index] })
	s.Colormap = input("_colormap", slices.ContainsFunc(indices, isTeamIndex), palette.Intensities)
	s.Emission = input("_glow", slices.Max(indices) >= Fullbright, palette.Glow)
	return s
}

// Paint makes an opaque picture of one of a skin's frames.
func (m *Model) Paint(indices []byte, texel func(index uint8) [3]uint8) *textures.Bytes {
	picture := textures.New[uint8](m.Width, m.Height)
	for i, index := range indices {
		color := texel(index)
		*picture.At(i%m.Width, i/m.Width) = [4]uint8{color[0], color[1], color[2], 255}
	}
	return picture
}

func isTeamIndex(index uint8) bool { return index&^15 == Shirt || index&^15 == Pants }

// Intensities is an index's colormap texel: how much of the base, the shirt
// colour and the pants colour it shows. A row's last shade is the whole colour.
func (p *Palette) Intensities(index uint8) [3]uint8 {
	if !isTeamIndex(index) {
		return [3]uint8{255, 0, 0}
	}
	sum := func(c [3]uint8) float32 { return float32(c[0]) + float32(c[1]) + float32(c[2]) }
	shade := textures.Quantize[uint8](sum(p[index]) / sum(p[index|15]))
	if index < Pants {
		return [3]uint8{0, shade, 0}
	}
	return [3]uint8{0, 0, shade}
}

// Glow is an index's colour if it is fullbright, and otherwise black.
func (p *Palette) Glow(index uint8) [3]uint8 {
	if index < Fullbright {
		return [3]uint8{}
	}
	return p[index]
}
