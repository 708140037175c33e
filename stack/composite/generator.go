package composite

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/materials/layers"
	"patina/textures"
	"patina/textures/noise"
)

// causes are a generator's maps over one tile, and its grunge.
type causes struct {
	// up is the Y of the normal, stored as 0.5·y + 0.5.
	up   *buffer
	maps map[layers.Map]*buffer
	// grunge has each of the generator's patterns.
	grunge value
}

// generatorRule is how one kind of generator weighs its causes.
type generatorRule struct {
	grunge []noise.Pattern
	// fill works out how likely each texel is, about 0 to 1, and how grunge shifts that, about −1 to 1.
	fill func(in causes, likely, frayed []float32)
}

var generatorRules = map[string]generatorRule{
	layers.EdgeWear: {
		[]noise.Pattern{{Kind: "chips", Scale: 11, Amount: 0.3}, {Kind: "fractal", Scale: 4, Amount: -0.3}, {Kind: "scuffs", Scale: 9}},
		edgeWear,
	},
	layers.Dirt:  {[]noise.Pattern{{Kind: "grime", Scale: 4}, {Kind: "stains", Scale: 3}}, dirt},
	layers.Dust:  {[]noise.Pattern{{Kind: "grime", Scale: 3, Amount: -0.3}, {Kind: "scuffs", Scale: 4}}, dust},
	layers.Leaks: {[]noise.Pattern{{Kind: "drips", Scale: 40, Stretch: 0.1, Amount: 0.3}, {Kind: "streaks", Scale: 70}}, leaks},
	layers.Sun:   {[]noise.Pattern{{Kind: "stains", Scale: 2, Amount: 0.3}, {Kind: "grime", Scale: 2, Amount: -1}}, sun},
}

// convex rises from 0 on a flat face to 1 on any edge, sharp or chamfered. Concave mirrors it.
func convex(curvature float32) float32 {
	bend := max(curvature-0.505, 0)
	return 1.25 * bend / (bend + 0.06)
}

func concave(curvature float32) float32 { return convex(1 - curvature) }

// edgeWear spares edges that lie in a hollow, where nothing knocks them.
func edgeWear(in causes, likely, frayed []float32) {
	curvature, edges, hollows := in.maps[layers.CurvatureMap], in.maps[layers.EdgesMap], in.maps[layers.HollowsMap]
	chips, patches, scuffs := in.grunge[0], in.grunge[1], in.grunge[2]
	for i := range likely {
		likely[i] = (0.76*convex(curvature[i])+0.32*edges[i])*(1-0.6*hollows[i]) - 0.4*concave(curvature[i])
		frayed[i] = 2.1*(chips[i]-0.5) + (patches[i] - 0.5) + 1.1*scuffs[i] - 0.24
	}
}

func dirt(in causes, likely, frayed []float32) {
	curvature, creases := in.maps[layers.CurvatureMap], in.maps[layers.CreasesMap]
	hollows, damp := in.maps[layers.HollowsMap], in.maps[layers.DampMap]
	grime, stains := in.grunge[0], in.grunge[1]
	for i := range likely {
		sheltered := max(creases[i], 0.8*concave(curvature[i]))
		likely[i] = 0.1 + 0.55*sheltered + 0.75*textures.Sqrt(hollows[i]) + 0.4*damp[i] - 0.35*convex(curvature[i])
		frayed[i] = 1.5*(grime[i]-0.48) + 0.45*(stains[i]-0.15)
	}
}

// dust is wiped off edges, and here and there by a passing sleeve.
func dust(in causes, likely, frayed []float32) {
	curvature, creases, rain := in.maps[layers.CurvatureMap], in.maps[layers.CreasesMap], in.maps[layers.RainMap]
	grime, wiped := in.grunge[0], in.grunge[1]
	for i := range likely {
		level := textures.Saturate(3*in.up[i] - 1.85)
		likely[i] = level*(0.85-0.3*rain[i]+0.4*creases[i]-0.3*convex(curvature[i])) - 0.15*(1-level)
		frayed[i] = (0.3 + 0.7*level) * (1.3*(grime[i]-0.46) - 0.7*wiped[i])
	}
}

// leaks keep to walls, since a streak needs a slope to run down.
func leaks(in causes, likely, frayed []float32) {
	runoff := in.maps[layers.RunoffMap]
	drips, streaks := in.grunge[0], in.grunge[1]
	for i := range likely {
		wall := textures.Saturate(4 - 4.5*textures.Abs(2*in.up[i]-1))
		water := textures.Sqrt(textures.Saturate(runoff[i]))
		likely[i] = wall*0.7*water - 0.3*(1-wall)
		frayed[i] = wall * (0.35 + 0.9*water) * (1.5*drips[i] + 0.7*streaks[i] - 0.42)
	}
}

func sun(in causes, likely, frayed []float32) {
	lit := in.maps[layers.SunMap]
	stains, grime := in.grunge[0], in.grunge[1]
	for i := range likely {
		likely[i] = 1.7*lit[i] - 0.8
		frayed[i] = 0.7*(stains[i]-0.2) + 1.1*(grime[i]-0.45)
	}
}

// generated draws a generator. Its amount is a threshold on what its rule finds, so more of it never uncovers a texel.
func (c compiler) generated(in input) *raster {
	g := in.Generator
	return c.drawnOnce(rasterKey{generator: g, shape: in.shape}, func(c compiler) func(*workspace, *buffer) {
		rule := generatorRules[g.Kind]
		var grunge []sampler
		for _, pattern := range rule.grunge {
			pattern.Seed = g.Seed + len(grunge)
			pattern.Scale *= g.Scale
			grunge = append(grunge, newSampler(c.grunge(pattern, in.shape), mgl32.Ident3(), c.frame))
		}
		maps := map[layers.Map]sampler{}
		for i, name := range in.Maps() {
			maps[name] = c.mapSampler(in.shape[i], mgl32.Vec2{})
		}
		threshold := 1.2 - 1.35*g.Amount
		perUnit := 1 / (0.03 + 1.1*g.Softness)
		// The last of it fades, so that an amount of 0 leaves none.
		strongest := textures.Saturate(8 * g.Amount)

		return func(w *workspace, into *buffer) {
			tile := causes{up: w.take(1)[0], maps: map[layers.Map]*buffer{}, grunge: w.take(len(grunge))}
			maps[layers.WorldNormalMap](w, tile.up, 1)
			for _, name := range g.Info().Causes {
				tile.maps[name] = w.take(1)[0]
				maps[name](w, tile.maps[name], 0)
			}
			for i, sample := range grunge {
				sample(w, tile.grunge[i], 0)
			}
			frayed := w.take(1)[0]
			rule.fill(tile, w.of(into), w.of(frayed))
			for i, likely := range w.of(into) {
				t := textures.Saturate(0.5 + (likely+g.Breakup*frayed[i]-threshold)*perUnit)
				into[i] = strongest * t * t * (3 - 2*t)
			}
		}
	})
}
