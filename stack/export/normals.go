package export

import (
	"context"

	"patina/materials"
	"patina/stack"
	"patina/stack/composite"
	"patina/textures"
)

// bestFitForms works at 16 bits, since fitting a normal that is already rounded would gain nothing.
func (p *Plan) bestFitForms(ctx context.Context, id stack.SheetID) (*textures.Bytes, error) {
	size := p.Size(id, materials.FormsMap)
	precise, err := composite.Forms(ctx, p.Document, id.Index, size)
	if err != nil {
		return nil, err
	}
	fold(ctx, p, id, materials.FormsMap, precise)
	forms := textures.Convert[uint8](precise)
	textures.Parallel(size.Height, func(y int) {
		for x := 0; x < size.Width && ctx.Err() == nil; x++ {
			fitted, n := forms.At(x, y)[:3], precise.At(x, y)
			if x > 0 && *n == *precise.At(x-1, y) {
				copy(fitted, forms.At(x-1, y)[:3])
				continue
			}
			const middle = 65535.0 / 2
			up := float32(n[1]) - middle
			if p.GreenDown {
				up = -up
			}
			best := textures.BestFitNormal(float32(n[0])-middle, up, float32(n[2])-middle)
			copy(fitted, best[:])
		}
	})
	p.pad(id, forms)
	return forms, ctx.Err()
}

// makeUnit mends the normals that are not unit length, such as best-fit ones, whose z could not be worked out from x and y.
func makeUnit(forms *textures.Bytes) {
	textures.Parallel(forms.Height, func(y int) {
		for p := forms.Row(y); len(p) > 0; p = p[4:] {
			x, y, z := float32(p[0])-127.5, float32(p[1])-127.5, float32(p[2])-127.5
			if length := textures.Sqrt(x*x + y*y + z*z); length < 126 || length > 129 {
				half := 0.5 / length
				p[0], p[1], p[2] = textures.Quantize[uint8](x*half+0.5), textures.Quantize[uint8](y*half+0.5), textures.Quantize[uint8](z*half+0.5)
			}
		}
	})
}
