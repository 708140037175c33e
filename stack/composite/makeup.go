package composite

import (
	"context"
	"slices"

	"patina/assets"
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/weathering"
	"patina/stack"
	"patina/stack/weather"
	"patina/textures"
)

// makeupSide is the most texels a side at which substances are guessed, and told to the simulation.
const makeupSide = 512

// materialSource is all that a material's makeup and its aged texture are made from.
type materialSource struct {
	sheet sheet
	// names are the clues for a guess, from the most telling to the least.
	names  []string
	nodes  []assets.Node
	shader materials.Shader
	tiling materials.Transform
	wrap   [2]bool
	// reliefIsAligned is true where the relief lies as the albedo does.
	reliefIsAligned bool
	ownSubstances   []weathering.Substance
}

func sourceOf(doc *stack.Document, material int) materialSource {
	id := stack.MaterialID(material)
	m := &doc.Materials[material]
	names := []string{m.Name}
	for _, l := range m.Layers {
		if picture := l.Channels[materials.Albedo].Picture; picture != nil {
			names = append(names, picture.Name)
		}
	}
	// A part's name tells of its material only if few share that.
	if parts := doc.PartsOf(id); len(parts) <= 4 {
		for _, part := range parts {
			names = append(names, doc.Model.Parts[part].Name)
		}
	}
	s := describe(doc, id)
	s.layers = withPaintNamed(s.layers)
	return materialSource{
		sheet: s, names: append(names, doc.Name), nodes: doc.Model.Nodes, shader: m.Shader, tiling: m.Tiling, wrap: m.Wrap(),
		reliefIsAligned: m.Tiling.Matrix() == m.ReliefTiling.Matrix(), ownSubstances: doc.Weather.Substances,
	}
}

// analysis finds what one material is made of.
type analysis struct {
	materialSource
	known []weathering.Substance
	// top is the material as it shows, and below is what lies under its coatings, or nil.
	top, below *stratum
}

// stratum is some layers, and the guess at whatever they do not name.
type stratum struct {
	layers []layers.Layer
	// guessed indexes the known substances for each texel of grid: first as a non-metal, then as a metal.
	guessed [][2]uint8
	grid    textures.Grid
	// albedo and optics are the layers' texels at the size of the guess.
	albedo, optics *textures.Tiled
}

func analyse(ctx context.Context, source materialSource) (a *analysis, err error) {
	a = &analysis{materialSource: source, known: weathering.Merge(weathering.Substances(), source.ownSubstances)}
	if a.top, err = a.stratumOf(ctx, a.sheet.layers); err != nil {
		return nil, err
	}
	if bare, stripped := a.withoutCoatings(a.sheet.layers, false); stripped {
		a.below, err = a.stratumOf(ctx, bare)
	}
	return a, err
}

// withoutCoatings takes out the paints and varnishes that lie on something. Covered says that the list itself does.
func (a *analysis) withoutCoatings(list []layers.Layer, covered bool) (bare []layers.Layer, stripped bool) {
	for _, l := range list {
		shows := !l.Hidden && l.Has(materials.Albedo)
		if s := weathering.Find(a.known, l.Substance); covered && shows && s != nil && s.Coating {
			stripped = true
			continue
		}
		var within bool
		l.Sublayers, within = a.withoutCoatings(l.Sublayers, covered || shows)
		stripped = stripped || within
		covered = covered || shows
		bare = append(bare, l)
	}
	return bare, stripped
}

// sheetAt is some of the material's layers, at no more than some texels a side.
func (a *analysis) sheetAt(list []layers.Layer, side int) sheet {
	s := a.sheet
	s.layers = list
	s.Grid = s.Resized(min(max(s.Width, s.Height), side))
	return s
}

func (a *analysis) stratumOf(ctx context.Context, list []layers.Layer) (*stratum, error) {
	s := a.sheetAt(list, makeupSide)
	drawn, err := drawOnce(ctx, s, materials.OpticsMap, materials.AlbedoMap)
	if err != nil {
		return nil, err
	}
	st := &stratum{layers: list, grid: gridOf(1, 1), albedo: drawn[materials.AlbedoMap], optics: drawn[materials.OpticsMap]}
	isNamed := slices.ContainsFunc(list, func(l layers.Layer) bool {
		return l.Depth == 0 && l.CoversAll() && weathering.Find(a.known, l.Substance) != nil && l.Solo == layers.Soloed(list)
	})
	if isNamed {
		st.guessed = make([][2]uint8, 1)
		return st, nil
	}
	if !st.albedo.IsFlat() || !st.optics.IsFlat() {
		st.grid = s.Grid
	}
	a.guess(st)
	return st, nil
}

func (a *analysis) guess(st *stratum) {
	texels := make([]weathering.Texel, st.grid.Width*st.grid.Height)
	var sample []weathering.Texel
	row := weather.NewSeenRow(st.grid.Width)
	for y := range st.grid.Height {
		row.Read(st.albedo, st.optics, y)
		for x, optics := range row.Optics {
			texels[y*st.grid.Width+x] = weathering.Texel{
				Color: row.Color(x), MSpec: float32(optics[0]) / 255, Smoothness: float32(optics[3]) / 255,
			}
		}
	}
	for i := 0; i < len(texels); i += 37 {
		// Black is mostly the gaps between UV islands.
		if i == 0 || texels[i].Color != (materials.RGB{}) {
			sample = append(sample, texels[i])
		}
	}
	clues := weathering.Clues{Names: a.names, Shader: a.shader, Texels: sample}
	for _, node := range a.nodes {
		clues.Nodes = append(clues.Nodes, node.Name)
	}
	guess := weathering.NewGuess(clues, a.known)
	numbers := map[string]uint8{}
	for i, s := range a.known {
		numbers[s.Name] = uint8(i)
	}
	st.guessed = make([][2]uint8, len(texels))
	textures.Bands(st.grid.Height, func(top, bottom int) {
		var names [2]string
		var last [2]uint8
		for y := top; y < bottom; y++ {
			for x := range st.grid.Width {
				t := smoothed(texels, st.grid, x, y)
				for metal := range 2 {
					t.MSpec = float32(metal)
					// Neighbours mostly agree, which saves looking the name up.
					if name := guess.At(t); name != names[metal] {
						names[metal], last[metal] = name, numbers[name]
					}
				}
				st.guessed[y*st.grid.Width+x] = last
			}
		}
	})
}

// smoothed averages a texel with those near it that are as metallic, or the guesses would speckle.
func smoothed(texels []weathering.Texel, grid textures.Grid, x, y int) weathering.Texel {
	own := texels[y*grid.Width+x]
	mean, count := own, float32(1)
	for _, offset := range [...][2]int{{-2, -1}, {1, -2}, {2, 1}, {-1, 2}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		near := &texels[min(max(y+offset[1], 0), grid.Height-1)*grid.Width+min(max(x+offset[0], 0), grid.Width-1)]
		if near.MSpec > 0.5 == (own.MSpec > 0.5) {
			count++
			mean.Color = mean.Color.Mix(near.Color, 1/count)
			mean.Smoothness = textures.Mix(mean.Smoothness, near.Smoothness, 1/count)
		}
	}
	return mean
}

// coarseMakeup is the one that the simulation takes.
func (a *analysis) coarseMakeup(ctx context.Context) *weather.Makeup {
	surface := weather.Surface{Albedo: a.top.albedo, Optics: a.top.optics}
	if a.below != nil {
		surface.BelowAlbedo, surface.BelowOptics = a.below.albedo, a.below.optics
	}
	return a.makeup(ctx, surface, makeupSide)
}

// agedSide is the most texels a side that the aged texture has, unless layers are drawn on it.
const agedSide = 2048

// aged makes the aged texture. Drawn is the material's other textures, which serve if they have the right size.
func (a *analysis) aged(ctx context.Context, drawn stack.Textures, side int) (_ *textures.Bytes, err error) {
	s := a.sheetAt(a.top.layers, side)
	wanted := []materials.Texture{materials.OpticsMap, materials.AlbedoMap, materials.ReliefMap}
	if slices.ContainsFunc(wanted, func(t materials.Texture) bool { return !drawn[t].IsFlat() && drawn[t].Grid != s.Grid }) {
		if drawn, err = drawOnce(ctx, s, wanted...); err != nil {
			return nil, err
		}
	}
	surface := weather.Surface{Albedo: drawn[materials.AlbedoMap], Optics: drawn[materials.OpticsMap]}
	if a.reliefIsAligned {
		surface.Relief = drawn[materials.ReliefMap]
	}
	if a.below != nil {
		below, err := drawOnce(ctx, a.sheetAt(a.below.layers, side), materials.OpticsMap, materials.AlbedoMap)
		if err != nil {
			return nil, err
		}
		surface.BelowAlbedo, surface.BelowOptics = below[materials.AlbedoMap], below[materials.OpticsMap]
	}
	makeup := a.makeup(ctx, surface, side)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return weather.Aged(ctx, surface, makeup)
}

// matterKey is what tells one matter of a material from another.
type matterKey struct {
	substance uint8
	// isLayered marks a coating that lies on the substance below. AgedColor is then that one's.
	isLayered        bool
	below, agedColor uint8
}

// makeup finds the matter of each texel of a surface.
func (a *analysis) makeup(ctx context.Context, surface weather.Surface, side int) *weather.Makeup {
	s := a.sheetAt(a.top.layers, side)
	varies := func(t *textures.Tiled) bool { return t != nil && !t.IsFlat() }
	drawn := []*textures.Tiled{surface.Albedo, surface.Optics, surface.Relief, surface.BelowAlbedo, surface.BelowOptics}
	if !slices.ContainsFunc(drawn, varies) && !substancesVary(s.layers) {
		s.Grid = gridOf(1, 1)
	}
	top := a.substances(ctx, s, a.top, surface.Optics)
	var below []uint8
	if a.below != nil {
		s.layers = a.below.layers
		below = a.substances(ctx, s, a.below, surface.BelowOptics)
	}

	m := &weather.Makeup{Grid: s.Grid, Index: top, Place: a.tiling.Matrix(), Wrap: a.wrap}
	numbers := map[matterKey]uint8{}
	var last matterKey
	var number uint8
	albedo, belowAlbedo := make(weather.Row, s.Width), make(weather.Row, s.Width)
	for y := range s.Height {
		albedo.Read(surface.Albedo, y)
		if below != nil {
			belowAlbedo.Read(surface.BelowAlbedo, y)
		}
		for x := range s.Width {
			i := y*s.Width + x
			key := matterKey{substance: top[i], agedColor: a.oxideOf(top[i], albedo[x])}
			if below != nil && a.known[top[i]].Coating && below[i] != top[i] {
				key = matterKey{substance: top[i], below: below[i], agedColor: a.oxideOf(below[i], belowAlbedo[x]), isLayered: true}
			}
			if key != last || i == 0 {
				last = key
				number = a.numberOf(key, numbers, m)
			}
			m.Index[i] = number
		}
	}
	return m
}

// oxideOf is a texel's AgedColor in sixteen steps, where it matters.
func (a *analysis) oxideOf(substance uint8, albedo [4]uint8) uint8 {
	if !a.known[substance].Oxide {
		return 0
	}
	return uint8(min(int(albedo[3])+15, 255)) &^ 15
}

func (a *analysis) numberOf(key matterKey, numbers map[matterKey]uint8, m *weather.Makeup) uint8 {
	if number, known := numbers[key]; known || len(m.Matters) == weather.MaxMatters {
		return number
	}
	matter := weather.NewMatter(&a.known[key.substance], key.agedColor)
	if key.isLayered {
		matter = matter.Over(weather.NewMatter(&a.known[key.below], key.agedColor))
	}
	numbers[key] = uint8(len(m.Matters))
	m.Matters = append(m.Matters, matter)
	return numbers[key]
}
