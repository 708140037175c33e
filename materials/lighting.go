package materials

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// Point is all that the shading model takes, shaped as a row of the golden table.
type Point struct {
	Texels    Texels      `json:"texels"`
	Position  mgl32.Vec3  `json:"position"`
	Normal    mgl32.Vec3  `json:"normal"`
	View      mgl32.Vec3  `json:"view"`
	Condition Condition   `json:"condition"`
	Material  Constants   `json:"material"`
	Scene     Environment `json:"scene"`
	// Weathering is nil for flat decay.
	Weathering *PointWeathering `json:"weathering,omitempty"`
}

// PointWeathering is what a point of the weathered table adds.
type PointWeathering struct {
	Weathering
	Noise WeatherNoise `json:"noise"`
}

// surface is the point in its condition, and the share of its own light that gets out.
func (p *Point) surface(up float32) (_ Surface, bare float32) {
	if p.Weathering == nil {
		return p.Material.SurfaceAt(&p.Texels, p.Scene.Team, p.Condition, up), 1
	}
	x := ExposureAt(&p.Texels, p.Weathering.Noise, up)
	w := p.Weathering.Apply(p.Material.MadeAt(&p.Texels, p.Scene.Team), &x, p.Condition, 0)
	return w.Surface, w.Bare
}

// Environment is the world around a point, under a sky whose levels are each one colour.
type Environment struct {
	Team
	SunDirection mgl32.Vec3 `json:"sun_direction"`
	SunColor     RGB        `json:"sun_color"`
	SunDiameter  float32    `json:"sun_diameter"`
	SkyLevels    [9]RGB     `json:"sky_levels"`
	GroundColor  RGB        `json:"ground_color"`
	Plane        struct {
		Plane
		Under Swatch `json:"under"`
	} `json:"plane"`
}

// OpenEnvironment has a sun, a black sky to fill in, and no plane to be under.
func OpenEnvironment(towardSun mgl32.Vec3, sun RGB, sunDiameter float32) Environment {
	const farBelow = -1e9
	e := Environment{SunDirection: towardSun, SunColor: sun, SunDiameter: sunDiameter}
	e.Plane.Plane = Plane{Normal: mgl32.Vec3{0, 1, 0}, Height: farBelow, Size: 1}
	return e
}

// Radiance is the light that leaves the point toward the eye.
func (p *Point) Radiance() (radiance RGB) {
	t, scene := &p.Texels, &p.Scene
	normal, view, sun := p.Normal.Normalize(), p.View.Normalize(), scene.SunDirection.Normalize()
	above := scene.Plane.Mask(p.Position, unit(t.Detail[3]))
	own, bare := p.surface(normal.Y())
	s := scene.Plane.Under.Surface().Mix(own, above)

	occlusion := t.Value(Occlusion)
	facing := mgl32.Clamp(normal.Dot(view), 1e-4, 1)
	lit := max(normal.Dot(sun), 0)
	occlusionGrain, powerGrain := p.Material.grain(t)
	power := Power(s.Smoothness) * (1 + powerGrain)
	highlight := sunHighlight(normal.Mul(2*normal.Dot(view)).Sub(view), sun, power, SunPower(scene.SunDiameter)) * lit / max(lit, facing)
	ambient := scene.sky(8 + 0.4373*log2(max(occlusion, 1e-6)))
	mirrored := scene.GroundColor.Scale(occlusion).Mix(scene.sky(8-0.5*log2(power)), openSky(occlusion, facing, s.Smoothness))

	diffuse, specular := s.Reflectance(facing)
	for c, emission := range p.Material.EmissionAt(t, p.Condition) {
		radiance[c] = diffuse[c]*(scene.SunColor[c]*lit+ambient[c]*textures.Saturate(occlusion+occlusionGrain[c])) +
			specular[c]*(scene.SunColor[c]*highlight+mirrored[c]) + emission*bare*above
	}
	return radiance
}

func (s *Environment) sky(lod float32) RGB {
	const blurriest = 7.78
	lod = blurriest * textures.Saturate(lod/blurriest)
	return s.SkyLevels[int(lod)].Mix(s.SkyLevels[int(lod)+1], lod-float32(int(lod)))
}

// grain sends fine noise into occlusion below a DetailMod of one half, and into power above it.
func (m *Constants) grain(t *Texels) (occlusion RGB, power float32) {
	toward := 2*t.Value(DetailMod) - 1
	for c := range occlusion {
		centred := m.DetailGain * (unit(t.Detail[c]) - 0.5)
		occlusion[c] = centred * max(-toward, 0)
		power += centred * max(toward, 0) / 3
	}
	return occlusion, power
}

// SunPower is the Phong power whose lobe falls to half at the rim of a sun so many degrees across.
func SunPower(diameter float32) float32 {
	radius := float64(mgl32.Clamp(diameter, 0.01, 170)) * math.Pi / 360
	return float32(math.Log(0.5) / math.Log(math.Cos(radius)))
}

// sunHighlight takes the cosine from the chord, since near 1 a float's dot product has no digits left.
func sunHighlight(mirrored, sun mgl32.Vec3, power, sunPower float32) float32 {
	spot := float64(power * sunPower / (power + sunPower))
	cosine := max(1-0.5*float64(mirrored.Sub(sun).LenSqr()), 0)
	return float32(0.5 / -math.Expm1(-math.Ln2/spot) * math.Pow(cosine, spot))
}

// openSky is the share of a reflection that clears the cone which occlusion leaves about the normal.
func openSky(occlusion, facing, smoothness float32) float32 {
	rough, closed := 1-smoothness, 1-occlusion
	return textures.Mix(textures.Saturate(0.5+(facing-closed)/(2*max(rough, 0.1)*max(closed, 1e-4))), occlusion, rough)
}

var wavelengths = RGB{0.65, 0.532, 0.45} // in microns

// Reflectance is the shares of light that reach an eye, given the cosine between it and the normal.
func (s Surface) Reflectance(facing float32) (diffuse, specular RGB) {
	ior := IOR(s.Gloss)
	slant := 1 - facing
	trapped := Trapped(s.Purity, s.Gloss)
	coat := s.Purity * Fresnel(ior, slant*slant*slant*slant*slant*s.Smoothness*s.Smoothness)
	for c, albedo := range s.Albedo {
		matte := diffusePart(albedo, s.MSpec)
		metal := max(albedo-matte, 0)
		specular[c] = coat + (1-coat)*metal
		if s.Film > 0 {
			waves := 2 * s.Film * textures.Sqrt(ior*ior-1+facing*facing) / wavelengths[c]
			specular[c] = textures.Mix(specular[c], filmReflectance(coat, metal, waves), textures.Saturate(s.Film/0.05))
		}
		diffuse[c] = min(matte*(1-trapped)/(1-trapped*albedo)*(1-coat), 1-specular[c])
	}
	return diffuse, specular
}

// diffusePart is the more saturated part of an albedo. The metallic part is the rest.
func diffusePart(albedo, mspec float32) float32 {
	matte := 1 - mspec
	diffuse := (matte*albedo + mspec) * albedo * matte
	metal := (mspec*textures.Sqrt(albedo) + matte*albedo) * mspec
	return albedo * diffuse / max(diffuse+metal, 1e-12)
}

// filmReflectance is Airy's sum for a film whose round trip is so many waves long.
func filmReflectance(coat, metal, waves float32) float32 {
	beat := 2 * textures.Sqrt(coat*metal) * float32(math.Cos(2*math.Pi*float64(waves)))
	return (coat + metal + beat) / max(1+coat*metal+beat, 1e-6)
}

func log2(v float32) float32 { return float32(math.Log2(float64(v))) }
