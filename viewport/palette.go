package viewport

import (
	"image"

	"patina/presets"
	"patina/stack/palette"
	"patina/viewport/gpu"
)

// paletteMaps are the GPU's copy of a look's three pictures. They have no mips, which would blend its cells.
type paletteMaps struct {
	source   *presets.Palette
	pictures [3]*gpu.Texture
}

func (m *paletteMaps) update(device *gpu.Device, look *palette.Baked) {
	var source *presets.Palette
	if look != nil {
		source = look.Palette
	}
	if source == m.source {
		return
	}
	for _, picture := range m.pictures {
		picture.Free()
	}
	*m = paletteMaps{source: source}
	if source == nil {
		return
	}
	formats := [...]gpu.Format{gpu.SRGB, gpu.Bytes, gpu.SRGB}
	for i, texels := range source.Pictures() {
		m.pictures[i] = device.NewTexture(formats[i], image.Pt(texels.Size()), 1)
		gpu.Upload(m.pictures[i], 0, 0, texels.Pix)
	}
}

func (m *paletteMaps) addTo(u gpu.Uniforms) {
	if m.source != nil {
		for i, name := range []string{"palette_base", "palette_orm", "palette_emission"} {
			u[name] = m.pictures[i].Filtered(gpu.Bilinear)
		}
	}
}
