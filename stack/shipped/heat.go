package shipped

import (
	"patina/materials"
	"patina/stack"
	"patina/textures"
)

// HeatStops are the heat map's colours, by the error in 8-bit levels. They get
// steadily lighter, so they read without colour vision too.
var HeatStops = []struct {
	Error int
	Color [3]uint8
}{{0, [3]uint8{24, 24, 34}}, {2, [3]uint8{70, 40, 140}}, {4, [3]uint8{190, 55, 110}}, {8, [3]uint8{245, 140, 40}}, {16, [3]uint8{255, 250, 190}}}

func heatColors() (colors [256][4]uint8) {
	stops := HeatStops
	for miss := range colors {
		if len(stops) > 2 && miss > stops[1].Error {
			stops = stops[1:]
		}
		t := textures.Saturate(float32(miss-stops[0].Error) / float32(stops[1].Error-stops[0].Error))
		colors[miss][3] = 255
		for c := range 3 {
			colors[miss][c] = uint8(textures.Mix(float32(stops[0].Color[c]), float32(stops[1].Color[c]), t) + 0.5)
		}
	}
	return colors
}

// HeatCarrier is the colour channel that stands in for c in a heat map: the one on the same UVs.
func HeatCarrier(c materials.Channel) materials.Channel {
	if c.UVSet() == materials.MaterialUV {
		return materials.Albedo
	}
	return materials.Emission
}

// Heat returns r's composite with each texel's error in one channel painted
// into that channel's HeatCarrier, so that any view of a colour can show it.
func (f *Follower) Heat(r *Result, c materials.Channel) *stack.Composite {
	if c != f.heatChannel {
		f.heat, f.heatChannel = nil, c
	}
	heat, kept, colors := fork(r.Composite), map[*textures.Tile]*textures.Tile{}, heatColors()
	for _, id := range heat.Document.Sheets() {
		if id.Set != c.UVSet() {
			continue
		}
		picture := textures.Cut(textures.Solid(1, 1, colors[0]))
		if t := r.textures[key{id, c.Info().Texture}]; t != nil && t.blocks != nil {
			picture = t.decoded.Fork()
			textures.Parallel(len(picture.Tiles), func(i int) {
				if picture.Tiles[i] = f.heat[t.decoded.Tiles[i]]; picture.Tiles[i] == nil {
					picture.Tiles[i] = t.heatOf(i, c.Info(), &colors)
				}
			})
			for i, tile := range t.decoded.Tiles {
				kept[tile] = picture.Tiles[i]
			}
		}
		heat.Of(id)[HeatCarrier(c).Info().Texture] = picture
	}
	f.heat = kept
	return heat
}

// heatOf colours a tile by the worst of a channel's components.
func (t *texture) heatOf(i int, info *materials.ChannelInfo, colors *[256][4]uint8) *textures.Tile {
	area, heat := t.decoded.Bounds(i), new(textures.Tile)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row, got, want := tileRow(heat, area, y), tileRow(t.decoded.Tiles[i], area, y), rowIn(area, t.mips[0], y)
		for x := 0; x < len(row); x += 4 {
			var worst uint8
			for c := x + info.First; c < x+info.First+info.Stored; c++ {
				worst = max(worst, max(got[c], want[c])-min(got[c], want[c]))
			}
			*(*[4]uint8)(row[x:]) = colors[worst]
		}
	}
	return heat
}
