package raster

import "patina/assets"

// UVArea is how many textures' worth of one UV set some parts lie on.
func UVArea(model *assets.Model, parts []int, set int) float32 {
	var sum float64
	for _, part := range parts {
		for t := range len(model.Parts[part].Indices) / 3 {
			area := model.Parts[part].UVArea(t, set)
			sum += float64(max(area, -area))
		}
	}
	return float32(sum)
}

// SurfaceArea is the area of some parts in model units.
func SurfaceArea(model *assets.Model, parts []int) float32 {
	var sum float64
	for _, part := range parts {
		for t := range len(model.Parts[part].Indices) / 3 {
			sum += float64(model.Parts[part].Face(t).Len())
		}
	}
	return float32(sum)
}
