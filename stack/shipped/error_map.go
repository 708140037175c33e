package shipped

import (
	"patina/materials"
	"patina/stack"
	"patina/textures"
)

// ErrorStops are the error map's colours, by the error in 8-bit levels. They get
// steadily lighter, so they read without colour vision too.
var ErrorStops = []struct {
	Error int
	Color [3]uint8
}{
	{0, [3]uint8{24, 24, 34}},
	{2, [3]uint8{70, 40, 140}},
	{4, [3]uint8{190, 55, 110}},
	{8, [3]uint8{245, 140, 40}},
	{16, [3]uint8{255, 250, 190}},
}

func errorColors() (colors [256][4]uint8) {
	stops := ErrorStops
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

// ErrorMap colours each texel's error in one channel, for every sheet that has the channel.
func (f *Follower) ErrorMap(r *Result, c materials.Channel) map[stack.SheetID]*textures.Tiled {
	earlier := f.errorTiles
	if c != f.errorChannel {
		earlier = nil
	}
	f.errorChannel = c
	f.errorTiles = map[*textures.Tile]*textures.Tile{}

	colors := errorColors()
	pictures := map[stack.SheetID]*textures.Tiled{}
	for _, id := range r.Decoded.Document.Sheets() {
		if id.Set != c.UVSet() {
			continue
		}
		t := r.textures[key{id, c.Info().Texture}]
		if t == nil || t.blocks == nil {
			pictures[id] = textures.Cut(textures.Solid(1, 1, colors[0]))
			continue
		}
		picture := t.decoded.Fork()
		textures.Parallel(len(picture.Tiles), func(i int) {
			picture.Tiles[i] = earlier[t.decoded.Tiles[i]]
			if picture.Tiles[i] == nil {
				picture.Tiles[i] = t.errorTile(i, c.Info(), &colors)
			}
		})
		for i, tile := range t.decoded.Tiles {
			f.errorTiles[tile] = picture.Tiles[i]
		}
		pictures[id] = picture
	}
	return pictures
}

// errorTile colours a tile by the worst of a channel's components.
func (t *texture) errorTile(i int, info *materials.ChannelInfo, colors *[256][4]uint8) *textures.Tile {
	area := t.decoded.Bounds(i)
	tile := new(textures.Tile)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := tileRow(tile, area, y)
		got := tileRow(t.decoded.Tiles[i], area, y)
		want := rowIn(area, t.mips[0], y)
		for x := 0; x < len(row); x += 4 {
			var worst uint8
			for c := x + info.First; c < x+info.First+info.Stored; c++ {
				worst = max(worst, max(got[c], want[c])-min(got[c], want[c]))
			}
			*(*[4]uint8)(row[x:]) = colors[worst]
		}
	}
	return tile
}
