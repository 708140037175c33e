package photo

import "patina/textures"

// deepest is the relief's depth at a setting of 1, in longer sides of the maps.
const deepest = 0.03

// derive guesses the other maps from the colour. One photograph cannot tell a hollow
// from a stain, so this goes by what is mostly true: less light reaches what is deep.
func derive(colour *textures.Bytes, s Settings) *Maps {
	wrap := [2]bool{s.Tile, s.Tile}
	shade := newField(colour.Size())
	textures.Parallel(colour.Height, func(y int) {
		row := make([]textures.Color, colour.Width)
		colour.ReadRow(row, 0, y)
		for x := range row {
			shade.row(y)[x] = brightness(row[x][:])
		}
	})
	height := heightOf(shade, s.LightIsDeep, wrap)
	depth := deepest * s.Depth * float32(max(colour.Width, colour.Height)) // in texels
	return &Maps{
		Colour: colour, Normal: normalsOf(height, depth, wrap),
		Height: height.grey16(), Roughness: roughnessOf(shade, height, s).grey16(), Depth: depth / float32(colour.Width),
	}
}

// heightOf adds up bands of detail, the broader ones more, since a wide hollow
// is deeper than a narrow one that is as dark. The very broadest are left out, as stains.
func heightOf(shade *field, lightIsDeep bool, wrap [2]bool) *field {
	side := max(shade.width, shade.height)
	height := newField(shade.width, shade.height)
	finer := shade
	for _, band := range []struct {
		perSide int
		weight  float32
	}{{1024, 0.12}, {384, 0.3}, {128, 0.7}, {48, 1}, {16, 0.6}} {
		coarser := shade.blurred((side+band.perSide/2)/band.perSide, wrap)
		for i := range height.values {
			height.values[i] += band.weight * (finer.values[i] - coarser.values[i])
		}
		finer = coarser
	}
	// A surface with next to no contrast stays nearly flat, and its noise is not made into mountains.
	const leastSpan = 0.15
	ends := height.quantiles(0.002, 0.998)
	middle, scale := (ends[0]+ends[1])/2, 1/max(ends[1]-ends[0], leastSpan)
	if lightIsDeep {
		scale = -scale
	}
	for i, v := range height.values {
		height.values[i] = textures.Saturate(0.5 + (v-middle)*scale)
	}
	return height
}

func normalsOf(height *field, depth float32, wrap [2]bool) *textures.Bytes {
	normals := textures.Solid(height.width, height.height, [4]uint8{3: 255})
	textures.Parallel(height.height, func(y int) {
		row := height.row(y)
		above := height.row(textures.Within(y-1, height.height, wrap[1]))
		below := height.row(textures.Within(y+1, height.height, wrap[1]))
		for x := range row {
			left, right := row[textures.Within(x-1, len(row), wrap[0])], row[textures.Within(x+1, len(row), wrap[0])]
			n := textures.Normal{X: (left - right) * depth / 2, Y: (below[x] - above[x]) * depth / 2, Z: 1}
			textures.SetNormal(normals.At(x, y)[:], n.Unit())
		}
	})
	return normals
}

// roughnessOf is higher in hollows, which hold dirt and are never rubbed, and where the picture is grainy.
func roughnessOf(shade, height *field, s Settings) *field {
	wrap := [2]bool{s.Tile, s.Tile}
	radius := 1 + max(shade.width, shade.height)/512
	grain := shade.blurred(radius, wrap)
	for i, v := range shade.values {
		grain.values[i] = textures.Abs(v - grain.values[i])
	}
	grain = grain.blurred(2*radius, wrap)
	const leastGrain = 0.005
	usualGrain, usualHeight := grain.quantiles(0.5)[0]+leastGrain, height.quantiles(0.5)[0]
	roughness := newField(shade.width, shade.height)
	for i := range roughness.values {
		busy := min((grain.values[i]+leastGrain)/usualGrain-1, 1)
		roughness.values[i] = s.Roughness + s.Variation*(0.25*busy+0.6*(usualHeight-height.values[i]))
	}
	return roughness
}
