package studio

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"

	"eliasnaur.com/font/roboto/robotoregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"patina/materials/library"
	"patina/presets"
	"patina/stack"
	"patina/textures"
)

// ContactSheet draws each material in some states, side by side over its name.
func ContactSheet(
	ctx context.Context, list []*library.Material, side int, states []presets.State, progress stack.Progress,
) (*image.RGBA, error) {
	const gap, caption = 8, 18
	cell := image.Pt(side*len(states)+gap, side+caption+gap)
	columns := max(int(math.Round(math.Sqrt(1.2*float64(len(list)*cell.Y)/float64(cell.X)))), 1)
	size := image.Pt(columns*cell.X+gap, (len(list)+columns-1)/columns*cell.Y+gap)
	if err := textures.CheckSize(size.X, size.Y); err != nil {
		return nil, err
	}
	sheet := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.Gray{0x21}), image.Point{}, draw.Src)
	// The font is embedded, so neither call can fail.
	parsed, _ := opentype.Parse(robotoregular.TTF)
	face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 13, DPI: 72})

	var studio Studio
	defer studio.Close()
	for i, m := range list {
		pictures, err := studio.Draw(ctx, m, side, states...)
		if err != nil {
			return nil, err
		}
		corner := image.Pt(gap+i%columns*cell.X, gap+i/columns*cell.Y)
		for n, picture := range pictures {
			draw.Draw(sheet, picture.Rect.Add(corner).Add(image.Pt(n*side, 0)), picture, image.Point{}, draw.Src)
		}
		within := sheet.SubImage(image.Rectangle{Max: cell}.Add(corner)).(*image.RGBA)
		pen := font.Drawer{Dst: within, Src: image.White, Face: face, Dot: fixed.P(corner.X, corner.Y+side+caption-3)}
		pen.DrawString(m.Name)
		progress.Report(float32(i+1) / float32(len(list)))
	}
	return sheet, nil
}
