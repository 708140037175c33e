package imagefile

import "image"

// lumaRange holds the Rec. 601 matrix in 16.16 fixed point.
type lumaRange struct{ black, luma, redOfCr, greenOfCb, greenOfCr, blueOfCb int32 }

var (
	// JPEG uses all 256 levels.
	fullRange = lumaRange{0, 65536, 91881, 22554, 46802, 116130}
	// WebP, a video frame at heart, runs from 16 to 235.
	videoRange = lumaRange{16, 76309, 104597, 25675, 53279, 132201}
)

// toRGB converts row y. Halved chroma is interpolated, where Go's own
// conversion would repeat it and leave 2×2 steps in a normal map.
func (m lumaRange) toRGB(dst []uint8, img *image.YCbCr, y int) {
	width := len(dst) / 4
	cb, cr := chromaRow(img, img.Cb, y), chromaRow(img, img.Cr, y)
	for x, level := range img.Y[y*img.YStride:][:width] {
		luma := (int32(level)-m.black)*m.luma + 1<<15
		b, r := int32(cb[x])-128, int32(cr[x])-128
		*(*[4]uint8)(dst[4*x:]) = [4]uint8{
			fixedToByte(luma + m.redOfCr*r),
			fixedToByte(luma - m.greenOfCb*b - m.greenOfCr*r),
			fixedToByte(luma + m.blueOfCb*b),
			255,
		}
	}
}

func fixedToByte(v int32) uint8 { return uint8(min(max(v>>16, 0), 255)) }

// chromaRow returns one chroma value for each texel of row y.
func chromaRow(img *image.YCbCr, plane []uint8, y int) []uint8 {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	near := plane[img.COffset(0, y):]
	if img.SubsampleRatio == image.YCbCrSubsampleRatio444 {
		return near
	}
	row := make([]uint8, width)
	if img.SubsampleRatio != image.YCbCrSubsampleRatio420 && img.SubsampleRatio != image.YCbCrSubsampleRatio422 {
		for x := range row {
			row[x] = plane[img.COffset(x, y)]
		}
		return row
	}
	far := near
	if img.SubsampleRatio == image.YCbCrSubsampleRatio420 {
		far = plane[img.COffset(0, min(max(y-1+y&1*2, 0), height-1)):]
	}
	column := func(i int) int { return 3*int(near[i]) + int(far[i]) }
	for x := range row {
		beside := min(max(x-1+x&1*2, 0), width-1)
		row[x] = uint8((3*column(x/2) + column(beside/2) + 8 - x&1) / 16)
	}
	return row
}
