package textures

// NormalLayout says how a picture holds normals, if it does.
type NormalLayout int

// The layouts.
const (
	NotNormals NormalLayout = iota
	// NormalsXYZ is an ordinary tangent-space normal map.
	NormalsXYZ
	// NormalsXY has x in red, y in green and no blue, as BC5 does.
	NormalsXY
	// NormalsSwizzled has x in alpha and y in green, as DXT5nm does.
	NormalsSwizzled
	// NormalsOfObject point every way, so they are in the model's space and not the surface's.
	NormalsOfObject
)

// SampleTexels returns up to 64×64 texels, spread over a picture.
func SampleTexels(img Image) []Color {
	const most = 64
	width, height := img.Size()
	across, down := min(width, most), min(height, most)
	row := make([]Color, width)
	samples := make([]Color, 0, across*down)
	for y := range down {
		img.ReadRow(row, 0, (2*y+1)*height/(2*down))
		for x := range across {
			// Each row is shifted, so that the samples do not all fall on the joints of a regular pattern.
			samples = append(samples, row[(x*width/across+7*y)%width])
		}
	}
	return samples
}

// ShareOf is how many of some texels pass a test, from 0 to 1.
func ShareOf(texels []Color, test func(Color) bool) float32 {
	count := 0
	for _, c := range texels {
		if test(c) {
			count++
		}
	}
	return float32(count) / float32(max(len(texels), 1))
}

// NormalLayoutOf judges by a picture's texels. The black between the islands of an atlas does not count.
func NormalLayoutOf(img Image) NormalLayout {
	var texels []Color
	for _, c := range SampleTexels(img) {
		if max(c[0], c[1], c[2]) > 0.02 {
			texels = append(texels, c)
		}
	}
	most := func(test func(Color) bool) bool { return ShareOf(texels, test) > 0.8 }
	all := func(test func(Color) bool) bool { return ShareOf(texels, test) > 0.99 }
	fits := func(x, y float32) bool { return DecodeNormal(x, y, NormalZero).Length() < 1.05 }
	atEnd := func(v float32) bool { return v < 0.02 || v > 0.98 }
	// Some tools fill the spare red and blue, and others copy green into them.
	onlyGreen := all(func(c Color) bool { return (atEnd(c[0]) && atEnd(c[2])) || Abs(c[0]-c[1])+Abs(c[2]-c[1]) < 0.06 })
	switch {
	case onlyGreen && most(func(c Color) bool { return fits(c[3], c[1]) && c[3] < 1 }):
		return NormalsSwizzled
	case all(func(c Color) bool { return c[2] < 0.02 }) && most(func(c Color) bool { return fits(c[0], c[1]) }):
		return NormalsXY
	case all(func(c Color) bool { return c[0] == c[1] && c[1] == c[2] }):
		return NotNormals
	}
	isUnit := most(func(c Color) bool { return Abs(DecodeNormal(c[0], c[1], c[2]).Length()-1) < 0.08 })
	switch {
	case isUnit && ShareOf(texels, func(c Color) bool { return c[2] < 0.4 }) > 0.15:
		return NormalsOfObject
	case isUnit, isCentredBlue(texels):
		return NormalsXYZ
	}
	return NotNormals
}

// isCentredBlue finds normals that were never made unit length: their slopes cancel out, and blue stands above them.
func isCentredBlue(texels []Color) bool {
	var mean Color
	for _, c := range texels {
		for i := range mean {
			mean[i] += c[i] / float32(len(texels))
		}
	}
	return Abs(mean[0]-mean[1]) < 0.1 && mean[2] > max(mean[0], mean[1])+0.1 && mean[2] > 0.65
}

// CompleteNormals returns a normal map of two components as an ordinary one, or nil for any other picture.
func CompleteNormals(img Image) Image {
	layout := NormalLayoutOf(img)
	if layout != NormalsXY && layout != NormalsSwizzled {
		return nil
	}
	if _, eightBit := img.(*Bytes); eightBit {
		return completed[uint8](img, layout)
	}
	return completed[uint16](img, layout)
}

func completed[T Sample](img Image, layout NormalLayout) *Buffer[T] {
	width, height := img.Size()
	out := New[T](width, height)
	Bands(height, func(top, bottom int) {
		row := make([]Color, width)
		for y := top; y < bottom; y++ {
			img.ReadRow(row, 0, y)
			for x, c := range row {
				if layout == NormalsSwizzled {
					c[0], c[3] = c[3], 1
				}
				texel := out.At(x, y)
				SetNormal(texel[:], DecodeNormal(c[0], c[1], 1).WithImpliedZ())
				texel[3] = Quantize[T](c[3])
			}
		}
	})
	return out
}
