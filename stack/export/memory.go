package export

import (
	"patina/materials"
	"patina/textures"
	"patina/textures/mips"
)

// Memory is video memory in bytes, mips included.
type Memory struct {
	Stack int
	// GLTF is the same material as uncompressed glTF maps of the same sizes: base
	// colour, metal and roughness, normal and emission, with occlusion sharing one
	// of them, and one more for a colormap or a relief.
	GLTF int
}

// Memory estimates what the planned textures take once an engine has loaded them.
func (p *Plan) Memory() (m Memory) {
	for _, id := range p.Document.Sheets() {
		for _, t := range p.Textures(id) {
			size := p.ShippedSize(id, t)
			m.Stack += p.storageOf(id, t).memory(size)
			if t != materials.ZonesMap {
				m.GLTF += chainBytes(size, rgba)
			}
		}
	}
	return m
}

func rgba(width, height int) int { return 4 * width * height }

func (s storage) memory(size textures.Grid) int {
	if !s.compressed {
		return chainBytes(size, rgba)
	}
	bytes := chainBytes(size, s.format.Size)
	if s.shipsHeight {
		bytes += chainBytes(size, rgba) / 4 // an engine loads one component of it
	}
	return bytes
}

func chainBytes(size textures.Grid, levelBytes func(width, height int) int) (total int) {
	for level := range mips.Count(size.Width, size.Height) {
		total += levelBytes(max(size.Width>>level, 1), max(size.Height>>level, 1))
	}
	return total
}
