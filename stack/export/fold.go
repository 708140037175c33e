package export

import (
	"context"
	"slices"

	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
)

// fold puts the reliefs of an object's materials into its forms or its zones.
func fold[T textures.Sample](ctx context.Context, p *Plan, id stack.SheetID, t materials.Texture, into *textures.Buffer[T]) {
	if material, aligned := p.alignedRelief(id, t); aligned {
		eachAlignedRun(ctx, p.Resized(material, materials.ReliefMap, into.Grid()), foldInto(into, t))
	} else if folded := p.FoldedInto(id, t); folded != nil {
		p.eachResampledRun(ctx, id, folded, into.Grid(), foldInto(into, t))
	}
}

// alignedRelief finds the material whose relief lies on all of an object texture, texel for texel.
func (p *Plan) alignedRelief(id stack.SheetID, t materials.Texture) (material int, found bool) {
	folded := p.FoldedInto(id, t)
	if folded == nil {
		return 0, false
	}
	usesAnother := func(part int) bool { return p.Document.Parts[part].Material != folded[0] }
	return folded[0], p.reliefs[folded[0]].Handling == ReliefMerged && !slices.ContainsFunc(p.Document.PartsOf(id), usesAnother)
}

func foldInto[T textures.Sample](into *textures.Buffer[T], t materials.Texture) reliefVisitor {
	return func(run *raster.Run, resampled *raster.Reader) {
		texels := into.Row(run.Y)[4*run.X:]
		if t == materials.ZonesMap {
			foldIntoZones(texels, run.Colors)
		} else {
			toBumps(run, resampled)
			foldIntoForms(texels, run.Colors)
		}
	}
}

// reliefVisitor is given a relief's stored values, and the reader if they were resampled.
type reliefVisitor func(run *raster.Run, resampled *raster.Reader)

// eachAlignedRun visits every texel of an object texture that has the same UVs as one relief.
func eachAlignedRun[T textures.Sample](ctx context.Context, from *textures.Buffer[T], visit reliefVisitor) {
	size := from.Grid()
	textures.Bands(size.Height, func(top, bottom int) {
		run := raster.Run{Colors: make([]textures.Color, size.Width)}
		for run.Y = top; run.Y < bottom && ctx.Err() == nil; run.Y++ {
			from.ReadRow(run.Colors, 0, run.Y)
			visit(&run, nil)
		}
	})
}

// eachResampledRun visits the texels of an object texture that show any of some materials.
func (p *Plan) eachResampledRun(ctx context.Context, id stack.SheetID, folded []int, size textures.Grid, visit reliefVisitor) {
	doc := p.Document
	layout := raster.New(doc.Model, doc.PartsOf(id), int(materials.ObjectUV), size.Width, size.Height)
	readers := make([]*raster.Reader, len(doc.Materials))
	for _, material := range folded {
		readers[material] = p.Reader(material, materials.ReliefMap, layout)
	}
	layout.EachRun(ctx, func(run *raster.Run) {
		if r := readers[doc.Parts[run.Points[0].Part].Material]; r != nil {
			r.Read(run)
			visit(run, r)
		}
	})
}

// toBumps turns a relief's stored values into a normal in the object's tangent frame, and a depth.
func toBumps(run *raster.Run, resampled *raster.Reader) {
	scale := float32(1)
	if resampled != nil {
		defer resampled.Turn(run)
		// Parallax counts depth in widths of the texture that holds it.
		if repeats := resampled.Repeats(run.Points[0]); repeats > 0 {
			scale /= textures.Sqrt(repeats)
		}
	}
	for i := range run.Colors {
		c := &run.Colors[i]
		c[3] = (1 - c[2]) * scale
		c.Unpack()
	}
}

// foldIntoForms turns each bump as the object's own normal is turned from flat. Depths add.
func foldIntoForms[T textures.Sample](texels []T, bumps []textures.Color) {
	scale := 1 / textures.FullScale[T]()
	for i := range bumps {
		texel, b := texels[4*i:][:4], &bumps[i]
		turned := textures.Reorient(textures.NormalAt(texel).Unit(), textures.Normal{X: b[0], Y: b[1], Z: b[2]})
		textures.SetNormal(texel, turned.Unit())
		texel[3] = textures.Quantize[T](float32(texel[3])*scale - b[3])
	}
}

func foldIntoZones[T textures.Sample](texels []T, relief []textures.Color) {
	for i := range relief {
		texels[4*i+3] = textures.Quantize[T](float32(texels[4*i+3]) / textures.FullScale[T]() * relief[i][3])
	}
}
