package bake

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/assets/rays"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/textures"
	"patina/textures/mips"
)

// GlowLayer names the layer that holds an object's self-illumination.
const GlowLayer = "Self-illumination"

// ErrNothingGlows is what Glow says of a model with no emission.
var ErrNothingGlows = errors.New("nothing on it glows: give some part Emission first")

// Glow bakes the light that the model's glowing parts throw on one object, as a
// layer that adds to Emission. It stays under materials.BakedLightLimit, which
// is how shaders tell it from the lamps themselves.
func Glow(ctx context.Context, doc *stack.Document, object int, options Options, progress stack.Progress, refine Refine) (Result, error) {
	if err := options.Check(); err != nil {
		return Result{}, err
	}
	shown, err := composite.Of(ctx, withoutGlow(doc))
	if err != nil {
		return Result{}, err
	}
	w := newWorld(ctx, doc)
	lamps := w.lamps(shown)
	if len(lamps) == 0 {
		return Result{}, ErrNothingGlows
	}
	j := w.newJob(stack.ObjectID(object), options)
	j.measure = w.lamplight(lamps, options.Distance)
	j.picture = func(f *field) textures.Image { return j.reflect(f, shown) }
	j.store = func(sheet *stack.Sheet, img textures.Image, _ bool) {
		layer := layers.New(GlowLayer, layers.Channels{materials.Emission: {Picture: &layers.Picture{Name: GlowLayer, Image: img}}})
		layer.Blend = layers.Add
		putLayer(sheet, layer, len(sheet.Layers))
	}
	if err := j.sketch(ctx, refine); err != nil {
		return Result{}, err
	}
	return j.run(ctx, progress, refine)
}

// withoutGlow drops earlier bakes, whose light would otherwise be thrown again.
func withoutGlow(doc *stack.Document) *stack.Document {
	doc = doc.Clone()
	for i := range doc.Objects {
		doc.Objects[i].Layers = slices.DeleteFunc(doc.Objects[i].Layers, func(l layers.Layer) bool { return l.Name == GlowLayer })
	}
	return doc
}

// lamplight is the irradiance over π. It sums every lamp as if nothing cast
// shadows, which has no noise, and spends its rays on the share that is hidden
// (Heitz, Hill and McGuire 2018).
func (w *world) lamplight(lamps []lamp, distance float32) measure {
	if distance == 0 {
		distance = mgl32.InfPos
	}
	return measure{components: 3, noisy: true, stepped: true, relative: true, probe: func(l lattice, pass int) probe {
		shade, picks := w.shade(), l.picks(pass)
		return func(t *texel) (light materials.RGB) {
			s := w.spotAt(t.Point)
			var (
				shares [mostLamps]float32
				total  float32
			)
			for i := range lamps {
				shares[i] = lamps[i].lightOn(&s, distance*distance)
				total += shares[i]
			}
			if !(total > 1e-5) {
				return light
			}
			own := picks.at(t.x, t.y)
			chosen := w.aimAtLamps(&t.fan, &s, lamps, shares[:len(lamps)], total, own)
			blocked := shade.blocked(&t.fan)
			for i, at := range chosen[:len(own)] {
				for c, tint := range lamps[at].tint {
					light[c] += float32(^blocked>>i&1) * tint
				}
			}
			return light.Scale(total / float32(len(own)))
		}
	}}
}

// aimAtLamps gives each lamp rays in proportion to its share, and says which lamp each ray got.
func (w *world) aimAtLamps(fan *rays.Fan, s *spot, lamps []lamp, shares []float32, total float32, picks []mgl32.Vec3) (chosen [rays.FanSize]uint8) {
	fan.Reset(w.origin(s))
	at, passed := 0, shares[0]
	for i, pick := range picks {
		for passed < pick[0]*total && at < len(shares)-1 {
			at++
			passed += shares[at]
		}
		x, y, z := lamps[at].toward(&fan.Origin, pick[1])
		fan.Add(x, y, z, 1)
		chosen[i] = uint8(at)
	}
	return chosen
}

// reflect turns the light that falls on each texel into what it adds to Emission.
func (j *job) reflect(light *field, shown *stack.Composite) textures.Image {
	layout := j.layout(light.Grid)
	surfaces := make([]*[2]raster.Reader, len(j.doc.Materials))
	for _, part := range j.parts {
		if i := j.doc.Parts[part].Material; surfaces[i] == nil {
			surfaces[i] = new([2]raster.Reader)
			for k, t := range [2]materials.Texture{materials.AlbedoMap, materials.OpticsMap} {
				m := &j.doc.Materials[i]
				surfaces[i][k] = reader(mips.Chain(shown.Materials[i][t].Join(), t.MipRules()), j.model, m.Tiling.Matrix(), m.Wrap(), layout)
			}
		}
	}
	layout.Each(func(x, y int, p assets.Point) {
		m, value := j.doc.MaterialOn(int(p.Part)), light.at(y*light.Width+x)
		if m.Shader == materials.Fire || m.EmissionMax <= 0 || [3]float32(value) == [3]float32{} {
			clear(value)
			return
		}
		thrown := seenColor(surfaces[j.doc.Parts[p.Part].Material], p)
		for c := range thrown {
			thrown[c] *= value[c] / m.EmissionMax
		}
		room := max(materials.BakedLightLimit-brightest(emissionAt(shown, p)), 0)
		for c, v := range softClip(thrown, room) {
			value[c] = textures.ToSRGB(v)
		}
	})
	return light.image()
}

func seenColor(albedoAndOptics *[2]raster.Reader, p assets.Point) materials.RGB {
	albedo, optics := albedoAndOptics[0].At(p), albedoAndOptics[1].At(p)
	swatch := materials.Swatch{
		MSpec: optics[materials.MSpec.Info().First], Purity: optics[materials.Purity.Info().First], Gloss: optics[materials.Gloss.Info().First],
		Albedo: materials.FromSRGB(textures.Quantize[uint8](albedo[0]), textures.Quantize[uint8](albedo[1]), textures.Quantize[uint8](albedo[2])),
	}
	return swatch.Seen()
}

func emissionAt(shown *stack.Composite, p assets.Point) materials.RGB {
	light, uv := shown.OfPart(int(p.Part), materials.LightMap), shown.Document.Model.UVAt(p, int(materials.ObjectUV))
	return materials.Emission.Info().Load(light.Nearest(uv, [2]bool{}))
}

func brightest(c materials.RGB) float32 { return max(c[0], c[1], c[2]) }

// softClip leaves light alone up to half the limit, and bends the rest under it with its hue kept.
func softClip(c materials.RGB, limit float32) materials.RGB {
	peak, knee := brightest(c), limit/2
	switch {
	case peak <= knee:
		return c
	case limit == 0:
		return materials.RGB{}
	}
	// Stopping just short leaves room for rounding to 8 bits.
	return c.Scale((knee + 0.95*knee*float32(math.Tanh(float64((peak-knee)/(0.95*knee))))) / peak)
}
