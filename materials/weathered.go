package materials

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// This file is the twin of glsl/weather.glsl, which explains each stage.

// Exposure is all that weathering reads at one point.
type Exposure struct {
	WeatherNoise
	Growth, Soil, Stain, Onset float32
	// Under is the colour under a break.
	Under RGB
	Hold  float32
	// Ageing is what is painted, where its oxide has a colour. Up is the Y of the normal.
	Ageing, Occlusion, Up float32
}

// ExposureAt reads it from texels.
func ExposureAt(t *Texels, noise WeatherNoise, up float32) Exposure {
	under := t.RGB(Under)
	x := Exposure{
		WeatherNoise: noise,
		Growth:       t.Value(Growth), Soil: t.Value(Soil), Stain: t.Value(Stain), Onset: NeverBreaks * t.Value(Onset),
		Under: FromSRGB(under[0], under[1], under[2]), Hold: t.Value(Hold),
		Occlusion: t.Value(Occlusion), Up: up,
	}
	if t.Value(AgedColor) < ClearOxide {
		x.Ageing = t.Value(Ageing)
	}
	return x
}

// Weathered is a surface after weathering.
type Weathered struct {
	Surface
	// Bare is the share of the first surface that is left, which is what still glows.
	Bare float32
	// Lip is how steeply the surface steps down into a break, and Bump how lumpy rust, render and moss are.
	Lip, Bump float32
}

var matte = Swatch{Purity: 0.2, Gloss: 0.125, Smoothness: 0.1}

func (x *Exposure) glassiness() float32 { return 1 - smoothstep(0.12, 0.24, x.Hold) }
func (x *Exposure) softness() float32   { return smoothstep(0.47, 0.54, x.Hold) }
func (x *Exposure) groove() float32     { return smoothstep(0.62, 0.95, x.Hold) }

func (x *Exposure) age(c Condition) float32 {
	pace := (0.8 + 0.4*x.Broad + 0.4*x.patches()) * (1 + 0.17*x.variation(0))
	return c.Wear * min(pace, 1.35) * (1 + 0.1*textures.OneIf(c.Dead))
}

// BreakDepth is how far wear has gone past the point's onset. The surface breaks at 0.
func (x *Exposure) BreakDepth(c Condition) float32 {
	onset := mix(x.Onset, 0.1, 0.9*x.Ageing)
	inGrooves := 0.5 * x.groove() * smoothstep(0, 0.5, NeverBreaks-onset) * c.Wear
	return x.age(c) - onset + inGrooves + 0.24*(x.Fine-0.5) + 0.08*(x.Grain-0.5)
}

// Apply weathers a surface. Edge is the change in BreakDepth across one texel, or 0 for a point.
func (m *Weathering) Apply(made Surface, x *Exposure, c Condition, edge float32) Weathered {
	touched := saturate(1000 * (c.Wear + c.Grime + c.Dust))
	if touched == 0 {
		return Weathered{Surface: made, Bare: 1}
	}
	depth := x.BreakDepth(c)
	age := x.age(c)
	years := saturate(age)
	begun := saturate(6 * c.Wear)
	groove := x.groove()
	streak := mix(0.55+0.9*x.Streak, 1, 0.7*textures.Abs(x.Up))
	soil := x.Soil * streak * (1 + 0.25*x.variation(1) + 0.7*x.patches())
	speck := 0.6 + 0.25*x.Fine + 0.45*x.Grain + 0.6*smoothstep(0.8, 1, x.Grain+0.4*x.Fine*soil)

	s := made
	darkening := s.coatDarkening()
	for i, albedo := range s.Albedo {
		s.Albedo[i] = albedo * (1 - darkening) / (1 - darkening*albedo)
	}
	m.dull(&s, x, age)

	soft := x.softness()
	width := max(0.01+0.3*soft, edge)
	broken := begun * smoothstep(-width, width, depth)
	if broken > 0 {
		under := m.underColor(x, depth)
		under = under.Mix(s.Albedo.Scale(under.Luminance()/max(s.Albedo.Luminance(), 1e-4)), 0.35*soft*(1-m.Under.Cover))
		s.overlay(under, matte.toward(&m.Under), broken)
	}

	keeps := min(x.Hold, 0.48) + 0.5*groove
	dirt := (1.3*c.Grime + age*(0.75+0.8*age)) * (4.4*soil*soil + 0.13) * keeps * speck
	unsoiled := float32(math.Exp(float64(-dirt)))
	clean := mix(unsoiled, textures.Sqrt(unsoiled), broken)
	s.tint(RGB{0.98 + 0.12*x.Broad, 1, 1.02 - 0.24*x.Broad}, 1-clean)
	s.overlay(m.GrimeColor, matte, 1-clean)

	carried := x.Stain * streak * (1 - 0.5*x.variation(2))
	run := saturate(carried*(0.4+0.9*age)-0.1*(1-years)) * (0.55 + 0.25*x.Fine + 0.4*x.Grain)
	halo := smoothstep(-0.3, 0.05, depth) * smoothstep(0.05, 0.3, x.Stain) * (1 - soft)
	stained := saturate(max(saturate(2.5*age)*run, 0.55*begun*halo*halo))
	if dye := stained * (1 - 0.9*broken); dye > 0 {
		s.tint(m.StainColor.Scale(1/max(m.StainColor[0], m.StainColor[1], m.StainColor[2], 0.34)), saturate(1.2*dye))
		s.overlay(m.StainColor.Scale(0.65), matte, 0.75*dye*dye)
	}

	haze := x.glassiness() * (c.Dust + 0.6*age) * (1.2*soil*soil + 0.2)
	dusty := saturate((c.Dust*max(x.Up, 0)*(1.25-x.Occlusion) + haze) * speck)
	s.overlay(m.DustColor, matte, 0.6*dusty)

	lush := x.Growth * age * age * (0.8 + 0.35*keeps + 0.7*groove) * (1 + 0.55*x.variation(2))
	film := smoothstep(0.1, 0.85, lush*speck)
	cushion := begun * smoothstep(0.62, 0.72, lush+0.3*(x.Fine-0.5)+0.35*(x.Grain-0.5))
	m.overgrow(&s, x, film, cushion)

	bare := (1 - broken) * unsoiled * (1 - stained) * (1 - dusty) * (1 - film) * (1 - cushion)
	s.Smoothness = mix(s.Smoothness, made.Smoothness, x.glassiness()*smoothstep(0, 0.3, bare)*(1-m.Faded.Cover*years))

	darkening = s.coatDarkening()
	for i, seen := range s.Albedo {
		seen = saturate(seen)
		s.Albedo[i] = seen / (1 - darkening + darkening*seen)
	}

	thickness := (1 - soft) * (1 - cushion) * (0.25 + 0.75*smoothstep(0.34, 0.42, x.Hold))
	rim := smoothstep(-0.02-edge, 0, depth) * (1 - smoothstep(0, 0.035+edge, depth))
	return Weathered{
		Surface: made.Mix(s, touched),
		Bare:    bare,
		Lip:     begun * thickness * rim * 0.04 / (0.04 + edge),
		Bump:    0.5*broken*thickness + cushion,
	}
}

func (m *Weathering) dull(s *Surface, x *Exposure, age float32) {
	years := saturate(age)
	made := s.Albedo
	sun := m.Bleach * years * x.Occlusion * (0.85 + 0.15*x.Up) * (1 - s.MSpec) * (1 - 0.7*x.glassiness())
	s.Albedo = made.Mix(RGB{1.04, 1, 0.88}.Scale(mix(made.Luminance(), 0.3, 0.14)), sun)
	faded := m.Faded.Cover * years * years
	s.Albedo.move(&m.Faded.Albedo, faded)

	tarnish := s.MSpec * saturate(1-x.Under[0]/max(made[0], 1e-4))
	tarnished := tarnish * textures.Sqrt(years) * (0.85 + 0.4*x.Fine + 0.4*x.Soil)
	s.tint(made.Scale(0.25), saturate(tarnished)*0.85)

	dull := saturate(age * (0.1 + 2.4*x.Hold*(1-x.glassiness())))
	s.Smoothness = mix(s.Smoothness, min(s.Smoothness, 0.15+0.3*s.MSpec), dull*dull)
	s.moveOptics(m.Faded.MSpec, m.Faded.Purity, m.Faded.Gloss, m.Faded.Smoothness, s.Film, faded)
}

func (m *Weathering) underColor(x *Exposure, depth float32) RGB {
	under := x.Under.Mix(m.Under.Albedo, m.Under.Cover)
	flaking := 1 - x.softness()
	rust := smoothstep(0.1, 0.3, x.Stain) * smoothstep(0.35, 0.6, 1-under[2]/max(under[0], 1e-4)) * flaking
	mature := smoothstep(0, 0.3, min(depth, 0.3)*(1-0.3*rust)+0.3*(x.Fine-0.5)+0.4*(x.Grain-0.5))
	plain := Grey(mix(1, mix(0.75, 1.1, mature), flaking))
	shade := plain.Mix(RGB{1.3, 1.2, 0.9}.Mix(RGB{0.4, 0.47, 0.75}, mature), rust)
	mottle := 0.3*(x.Fine-0.5) + 0.6*(x.Grain-0.5) - 0.5*(x.Broad-0.5)
	return under.times(shade).Scale(1 + mottle*(0.3+0.7*flaking))
}

func (m *Weathering) overgrow(s *Surface, x *Exposure, film, cushion float32) {
	color := m.GrowthColor.Mix(m.Growth.Albedo, m.Growth.Cover)
	pale := smoothstep(0.12, 0.3, color.Luminance())
	s.tint(hueOf(color), 0.55*film)
	s.overlay(color.Scale(mix(0.35, 0.9, pale)), matte, 0.6*film)
	lit, tips := 0.1+1.2*x.Grain, 0.7*x.Fine*x.Fine
	tufts := RGB{lit + 1.4*tips, lit + tips, lit + 0.5*tips}
	s.overlay(color.times(tufts.Mix(Grey(0.9+0.2*x.Grain), pale)), matte.toward(&m.Growth), cushion)
}

// Normal tips a normal into a break and over the lumps. Deeper is the direction in which BreakDepth
// grows along the surface, and grain is the detail texture's three grains, less their mean of one half.
func (w *Weathered) Normal(normal, deeper, grain mgl32.Vec3) mgl32.Vec3 {
	lumps := grain.Sub(mgl32.Vec3{grain[1], grain[2], grain[0]}).Mul(5).Add(grain.Mul(0.6))
	tilt := deeper.Mul(1.1 * w.Lip / max(deeper.Len(), 1e-12)).Add(lumps.Mul(w.Bump))
	return normal.Add(tilt).Sub(normal.Mul(tilt.Dot(normal))).Normalize()
}

// toward moves a swatch's optics toward another's, as far as that one covers.
func (s Swatch) toward(other *Swatch) Swatch {
	return Swatch{
		MSpec: mix(s.MSpec, other.MSpec, other.Cover), Purity: mix(s.Purity, other.Purity, other.Cover),
		Gloss: mix(s.Gloss, other.Gloss, other.Cover), Smoothness: mix(s.Smoothness, other.Smoothness, other.Cover),
	}
}

func (s *Surface) overlay(color RGB, optics Swatch, share float32) {
	if share == 0 {
		return
	}
	mirrored := mix(s.MSpec*s.Albedo.Luminance(), optics.MSpec*color.Luminance(), share)
	s.Albedo.move(&color, share)
	s.moveOptics(0, optics.Purity, optics.Gloss, min(optics.Smoothness, max(s.Smoothness, optics.MSpec)), 0, share)
	s.MSpec = mirrored / max(s.Albedo.Luminance(), 1e-6)
}

func (s *Surface) tint(by RGB, share float32) { s.Albedo = s.Albedo.times(Grey(1).Mix(by, share)) }

func (s *Surface) coatDarkening() float32 { return Trapped(s.Purity, s.Gloss) * (1 - s.MSpec) }

func (c RGB) times(by RGB) RGB { return RGB{c[0] * by[0], c[1] * by[1], c[2] * by[2]} }

// hueOf is a colour at its brightest.
func hueOf(c RGB) RGB { return c.Scale(1 / max(c[0], c[1], c[2], 1e-4)) }

func mix(a, b, t float32) float32              { return textures.Mix(a, b, t) }
func saturate(v float32) float32               { return textures.Saturate(v) }
func smoothstep(start, end, v float32) float32 { return textures.Smoothstep(start, end, v) }
