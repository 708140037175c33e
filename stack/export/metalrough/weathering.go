package metalrough

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/textures"
)

// storeWeatherNoise stores the broad, streak, fine and grain noises of a run, as the first item has them.
func (s *TextureSet) storeWeatherNoise(run *raster.Run, model *assets.Model, detail *textures.Bytes, scale float32) {
	into := writable(s.noises, run)
	first := run.Points[0]
	part := &model.Parts[first.Part]
	texels := textures.Abs(part.UVArea(int(first.Triangle), int(s.set))) * area(s.Grid)
	texel := scale * textures.Sqrt(part.Face(int(first.Triangle)).Len()/max(texels, 1e-9))
	for i, at := range run.Points {
		n := materials.WeatherNoiseAt(detail, model.PositionAt(at).Mul(scale), assets.Unit(model.NormalAt(at)), mgl32.Vec3{}, texel)
		// The broad noise runs a little past 0 and 1.
		*(*[4]uint8)(into[4*i:]) = [4]uint8{store((n.Broad + 0.1) / 1.2), store(n.Streak), store(n.Fine), store(n.Grain)}
	}
}

func loadWeatherNoise(stored []uint8) materials.WeatherNoise {
	return materials.WeatherNoise{
		Broad: float32(stored[0])/255*1.2 - 0.1, Streak: float32(stored[1]) / 255,
		Fine: float32(stored[2]) / 255, Grain: float32(stored[3]) / 255,
	}
}

// weather is a texel of a weathered material in its condition. It tips the texel's normal into any break.
func (s *TextureSet) weather(m *Material, texels *materials.Texels, x, y int, up float32) materials.Weathered {
	exposure := materials.ExposureAt(texels, loadWeatherNoise(s.noises.From(x, y)), up)
	var deeper mgl32.Vec3
	// Further from a break than this, its edge cannot show.
	const near = 0.3
	if depth := exposure.BreakDepth(m.condition); textures.Abs(depth) < near {
		// Green points up the picture.
		deeper = mgl32.Vec3{s.depthAt(m, texels, x+1, y, depth) - depth, depth - s.depthAt(m, texels, x, y+1, depth), 0}
	}
	w := m.weathering.Apply(m.MadeAt(texels, m.Team), &exposure, m.condition, 0.5*deeper.Len())
	if w.Lip > 0 {
		forms := &texels.Of[materials.FormsMap]
		flat := textures.NormalAt(forms[:])
		tipped := w.Normal(mgl32.Vec3{flat.X, flat.Y, flat.Z}, deeper, mgl32.Vec3{})
		textures.SetNormal(forms[:], textures.Normal{X: tipped[0], Y: tipped[1], Z: tipped[2]})
	}
	return w
}

// depthAt is the break's depth at a texel beside one whose texels are given, or that one's own if it is off the surface.
func (s *TextureSet) depthAt(m *Material, beside *materials.Texels, x, y int, own float32) float32 {
	if x >= s.Width || y >= s.Height || !s.isOnSurface(x, y) {
		return own
	}
	texels := *beside
	for _, t := range [...]materials.Texture{materials.WeatherMap, materials.AgedMap, materials.ZonesMap} {
		texels.Of[t] = s.textures[t].At(x, y)
	}
	exposure := materials.ExposureAt(&texels, loadWeatherNoise(s.noises.From(x, y)), 0)
	return exposure.BreakDepth(m.condition)
}
