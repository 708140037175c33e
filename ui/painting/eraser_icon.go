package painting

import "golang.org/x/exp/shiny/iconvg"

// eraserIcon draws a tilted block on a line, as the Material icons have no eraser.
func eraserIcon() []byte {
	var e iconvg.Encoder
	e.Reset(iconvg.Metadata{ViewBox: iconvg.Rectangle{Max: [2]float32{48, 48}}, Palette: iconvg.DefaultPalette})
	for _, shapes := range [][][][2]float32{
		{{{28, 5}, {45, 22}, {26, 41}, {13, 41}, {2.5, 30.5}}, {{17, 21}, {7.5, 30.5}, {14.5, 37.5}, {24.5, 37.5}, {29, 33}}},
		{{{22, 37.5}, {44, 37.5}, {44, 41}, {22, 41}}},
	} {
		for i, corners := range shapes {
			if i == 0 {
				e.StartPath(0, corners[0][0], corners[0][1])
			} else {
				e.ClosePathAbsMoveTo(corners[0][0], corners[0][1])
			}
			for _, c := range corners[1:] {
				e.AbsLineTo(c[0], c[1])
			}
		}
		e.ClosePathEndPath()
	}
	icon, _ := e.Bytes() // fails only on calls out of order
	return icon
}
