package metalrough

import (
	"context"
	"slices"

	"patina/assets/raster"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/stack/export"
	"patina/textures"
	"patina/textures/mips"
)

// Surface holds all that the parts of one material show, on the artist's own material UVs.
type Surface struct {
	TextureSet
	Fit
	// EmissionMax is what full emission in the maps stands for.
	EmissionMax float32

	plan   *export.Plan
	layout *raster.Layout
	// gaps fills the texels that no part covers.
	gaps textures.Padding
}

// NewSurface readies a material to be baked in some conditions, as it was found to fit.
func NewSurface(ctx context.Context, p *export.Plan, fit Fit, conditions ...presets.Condition) (*Surface, error) {
	s := &Surface{TextureSet: newTextureSet(fit.size), Fit: fit, plan: p, layout: fit.layout(p, fit.size)}
	s.set = materials.MaterialUV
	s.EmissionMax = max(p.Document.Materials[fit.Material].EmissionMax, 1)
	s.Materials = []*Material{newMaterial(p, fit.Material, s.EmissionMax)}
	s.gaps = textures.NewPadding(s.Width, s.Height, s.layout.Coverage(), textures.Everywhere)
	decays := slices.ContainsFunc(conditions, isDecayed)
	for t := range materials.TextureCount {
		switch {
		case t == materials.ReliefMap || (t.Simulated() && !decays):
		case slices.Contains(materials.MaterialUV.Textures(), t):
			s.textures[t] = textures.Cut(s.ownTexture(ctx, t))
		default:
			s.textures[t] = textures.Cut(s.objectTexture(ctx, t))
		}
	}
	if !p.Materials[fit.Material].IsNeutral(materials.ReliefMap) {
		s.foldRelief(s.ownTexture(ctx, materials.ReliefMap))
	}
	if decays {
		s.padding = s.gaps
		s.attributes = s.blank()
		s.noises = s.blank()
		store := s.decayInputs(p.Document)
		s.layout.EachRun(ctx, func(run *raster.Run) { store(run, s.Materials[0]) })
	}
	return s, ctx.Err()
}

// ownTexture is one of the material's, texel for texel wherever it lies on the maps as it does on itself.
func (s *Surface) ownTexture(ctx context.Context, t materials.Texture) *textures.Bytes {
	drawn := s.plan.Materials[s.Material][t]
	if drawn.IsFlat() {
		return drawn.Join()
	}
	if s.plan.Document.Materials[s.Material].TilingOf(t).Matrix() == s.Tiling.Matrix() {
		return mips.Resize(drawn.Join(), s.Width, s.Height, t.MipRules(), s.plan.Wrap(stack.MaterialID(s.Material)))
	}
	read := s.plan.Reader(s.Material, t, s.layout)
	return s.draw(ctx, func(run *raster.Run) {
		read.Read(run)
		if t == materials.ReliefMap {
			turnNormals(read, run, 2)
		}
	})
}

// objectTexture carries one of the objects' textures over from their UVs.
func (s *Surface) objectTexture(ctx context.Context, t materials.Texture) *textures.Bytes {
	doc := s.plan.Document
	readers := map[int]*raster.Reader{}
	var texels [][4]uint8
	for _, object := range s.objects(s.plan) {
		b := s.plan.Objects[object][t].Join()
		if t == materials.LightMap && s.ApartOcclusion {
			for texel := range slices.Chunk(b.Pix, 4) {
				texel[materials.Occlusion.Info().First] = 255
			}
		}
		// Even a flat normal map must be turned, unless it has no slope.
		if IsFlat(b) && (t != materials.FormsMap || *b.At(0, 0) == t.Neutral()) {
			texels = append(texels, *b.At(0, 0))
		}
		readers[object] = objectReader(doc, b, t, s.layout)
	}
	if len(texels) == len(readers) && len(slices.Compact(texels)) == 1 {
		return textures.Solid(1, 1, texels[0])
	}
	return s.draw(ctx, func(run *raster.Run) {
		read := readers[doc.Parts[run.Points[0].Part].Object]
		read.Read(run)
		if t == materials.FormsMap {
			turnNormals(read, run, 3)
		}
	})
}

// turnNormals takes the stored normals of a run, which fill some of its components, into the layout's tangent frames.
func turnNormals(read *raster.Reader, run *raster.Run, components int) {
	var blues [textures.TileSide]float32
	for i := range run.Colors {
		blues[i] = run.Colors[i][2]
		run.Colors[i].Unpack()
	}
	read.Turn(run)
	for i := range run.Colors {
		c := &run.Colors[i]
		c[0], c[1], c[2] = textures.Normal{X: c[0], Y: c[1], Z: c[2]}.Encode()
		if components == 2 {
			c[2] = blues[i]
		}
	}
}

func (s *Surface) draw(ctx context.Context, shade func(*raster.Run)) *textures.Bytes {
	b := s.layout.Draw(ctx, shade)
	textures.ApplyPadding(b, s.gaps)
	return b
}

// foldRelief adds the material's bumps and depth to forms, and its holes to zones.
func (s *Surface) foldRelief(relief *textures.Bytes) {
	relief = AtSize(relief, s.Grid)
	forms := AtSize(s.textures[materials.FormsMap].Join(), s.Grid)
	zones := AtSize(s.textures[materials.ZonesMap].Join(), s.Grid)
	textures.Parallel(s.Height, func(y int) {
		for x := range s.Width {
			r, f, z := relief.At(x, y), forms.At(x, y), zones.At(x, y)
			bump := textures.NormalAt(r[:]).WithImpliedZ()
			textures.SetNormal(f[:], textures.Reorient(textures.NormalAt(f[:]).Unit(), bump).Unit())
			f[3] -= min(255-r[2], f[3])
			z[3] = uint8(int(z[3]) * int(r[3]) / 255)
		}
	})
	s.textures[materials.FormsMap] = textures.Cut(forms)
	s.textures[materials.ZonesMap] = textures.Cut(zones)
}

// OcclusionOf returns an object's as a grey picture on its own UVs.
func OcclusionOf(p *export.Plan, object int) *textures.Bytes {
	s := newTextureSet(textures.Grid{})
	s.textures[materials.LightMap] = p.Objects[object][materials.LightMap]
	first := materials.Occlusion.Info().First
	return s.Swizzled(materials.LightMap, first, first, first)
}
