package weather

import (
	"patina/assets"
	"patina/materials/layers"
	"patina/materials/weathering"
	"patina/textures"
)

// CausePictures draws one of layers.Causes on each sheet, in red. Causes depend on
// the shape, the ground and the leaks, but on neither the climate nor the substances.
func (s *Site) CausePictures(name layers.Map, ground float32, leaks []weathering.Leak) []*textures.Bytes {
	values := s.causeField(name, Setting{Climate: weathering.DefaultClimate(), Ground: ground, Leaks: leaks})
	pictures := make([]*textures.Bytes, len(s.scene.Sheets))
	for sheet := range pictures {
		pictures[sheet] = s.picture(sheet, func(i int32) textures.Color { return textures.Color{values[i], 0, 0, 1} })
	}
	return pictures
}

// Cause returns a function that reads those pictures anywhere on the model, from 0 to 1.
func (s *Site) Cause(name layers.Map, ground float32, leaks []weathering.Leak) func(assets.Point) float32 {
	pictures := s.CausePictures(name, ground, leaks)
	return func(p assets.Point) float32 {
		sheet := s.sheetOf[p.Part]
		if sheet < 0 {
			return 0
		}
		uv := s.scene.Model.UVAt(p, objectSet)
		return pictures[sheet].Component(0, uv[0], uv[1])
	}
}

func (s *Site) causeField(name layers.Map, setting Setting) []float32 {
	switch name {
	case layers.EdgesMap:
		return s.edge
	case layers.CreasesMap:
		return s.crease
	case layers.HollowsMap:
		return s.hollow
	case layers.SunMap:
		return s.field(func(i int, _ *surfel) float32 { return s.sunlit(i) })
	case layers.RainMap:
		return s.field(func(i int, _ *surfel) float32 { return s.wetted(i) })
	}
	setting.Climate.Wind = 0
	m := s.newSimulation(setting)
	m.findWater()
	switch name {
	case layers.PoolsMap:
		return s.field(func(i int, _ *surfel) float32 { return 0.6*m.water[i].pond + 3*m.water[i].puddle })
	case layers.DampMap:
		return s.field(func(i int, _ *surfel) float32 { return max(m.water[i].damp(), m.water[i].splash) })
	}
	water, rust := m.leakage(false), m.leakage(true)
	return s.field(func(i int, _ *surfel) float32 { return max(s.runoff[i], water[i], rust[i]) })
}
