package zeroad

import (
	"patina/assets/sky"
	"patina/stack"
	"patina/stack/export/live"
	"patina/textures"
)

// skyTexture lays the format's levels 1 to 8 in a column of panoramas. The game's own
// cubemap has box-filtered mips, and a mod can bind no other.
//
// A texel holds √(x / (1 + x)), where x is its light over that on a level
// floor, so the shader can scale it to any map's ambient colour. Alpha is the ground's share.
func skyTexture(stage stack.Stage, light *sky.Light) *textures.Bytes {
	panoramas := live.Panoramas(stage, light, live.SkyLevels)
	column := textures.New[uint8](panoramas.Width, panoramas.Height)
	overhead := light.Overhead()
	textures.Parallel(column.Height, func(y int) {
		row := make([]textures.Color, column.Width)
		for x := range row {
			// The game's Z runs the other way.
			row[x] = *panoramas.At((3*column.Width/2-1-x)%column.Width, y)
			for c, floor := range overhead {
				relative := max(row[x][c], 0) / max(floor, 1e-6)
				row[x][c] = textures.Sqrt(relative / (1 + relative))
			}
		}
		column.WriteRow(row, 0, y)
	})
	return column
}
