package viewport

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/viewport/gpu"
)

// Probe shades points with the viewport's own shader code.
func (r *Renderer) Probe(points []materials.Point) ([]materials.RGB, error) {
	radiances := make([]materials.RGB, len(points))
	return radiances, r.do(func(p *pipeline) error {
		target := p.device.NewTarget(image.Pt(1, 1), gpu.Floats)
		defer target.Free()
		for i := range points {
			var pixel [4]float32
			target.Use()
			p.drawFullScreen(gpu.Replace, "probe", pointUniforms(&points[i]), switchIf(points[i].Weathering != nil, "WEATHERED")...)
			gpu.Read(target, pixel[:])
			radiances[i] = materials.RGB(pixel[:])
		}
		return nil
	})
}

func pointUniforms(point *materials.Point) gpu.Uniforms {
	t, scene := &point.Texels, &point.Scene
	data := func(texel ...uint8) (v mgl32.Vec4) {
		for i, stored := range texel {
			v[i] = float32(stored) / 255
		}
		return v
	}
	color := func(texel [4]uint8) mgl32.Vec4 {
		return mgl32.Vec3(materials.FromSRGB(texel[0], texel[1], texel[2])).Vec4(data(texel[3]).X())
	}
	u := gpu.Uniforms{
		"texels.albedo":   color(t.Of[materials.AlbedoMap]),
		"texels.optics":   data(t.Of[materials.OpticsMap][:]...),
		"texels.light":    color(t.Of[materials.LightMap]),
		"texels.zones":    data(t.Of[materials.ZonesMap][:]...),
		"texels.colormap": data(t.Of[materials.ColorMap][:]...).Vec3(),
		"texels.noise":    data(t.Detail[3]).X(), "detail": data(t.Detail[:]...).Vec3(),
		"position": point.Position, "normal": point.Normal.Normalize(), "view": point.View.Normalize(),
		"condition":     packCondition(point.Condition),
		"sun_direction": scene.SunDirection.Normalize(), "sun_color": scene.SunColor, "sun_power": materials.SunPower(scene.SunDiameter),
		"ground_color": scene.GroundColor, "team_primary": scene.Primary, "team_secondary": scene.Secondary,
	}
	for level, sky := range scene.SkyLevels {
		u[fmt.Sprintf("sky_levels[%d]", level)] = sky
	}
	materials.Uniforms(u).AddConstants("material", &point.Material)
	if w := point.Weathering; w != nil {
		materials.Uniforms(u).AddWeathering("weathering", &w.Weathering)
		u["weather_texel"] = data(t.Of[materials.WeatherMap][:]...)
		u["aged_texel"] = color(t.Of[materials.AgedMap])
		u["weather_noise"] = mgl32.Vec4{w.Noise.Broad, w.Noise.Streak, w.Noise.Fine, w.Noise.Grain}
		u["weather_shift"] = w.Noise.Shift
	}
	addPlane(u, scene.Plane.Plane)
	materials.Uniforms(u).AddSwatch("under", scene.Plane.Under)
	return u
}
