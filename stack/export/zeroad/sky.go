package zeroad

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/sky"
	"patina/stack"
	"patina/textures"
)

// skyTexture lays the format's levels 1 to 8 in a column of panoramas. The game's own
// cubemap has box-filtered mips, and a mod can bind no other.
//
// A texel holds √(x / (1 + x)), where x is its light over that on a level
// floor, so the shader can scale it to any map's ambient colour. Alpha is the ground's share.
func skyTexture(stage stack.Stage, light *sky.Light) *textures.Bytes {
	const width, height, levels, firstAmbient = 512, 256, 8, 6
	column := textures.New[uint8](width, height*levels)
	overhead := light.Overhead()
	turn := stage.SkyRotation()
	textures.Parallel(column.Height, func(y int) {
		level := y/height + 1
		cube := light.Levels[max(level-light.Levels.Skipped(), 0)]
		if level >= firstAmbient {
			cube = light.Ambient[level-firstAmbient]
		}
		radius, up := math.Sincos((float64(y%height) + 0.5) / height * math.Pi)
		row := make([]textures.Color, width)
		for x := range row {
			sin, cos := math.Sincos((float64(x) + 0.5) / width * 2 * math.Pi)
			// The game's Z runs the other way.
			row[x] = cube.Sample(turn.Mul3x1(mgl32.Vec3{float32(radius * sin), float32(up), float32(-radius * cos)}))
			for c, floor := range overhead {
				relative := float64(max(row[x][c], 0) / max(floor, 1e-6))
				row[x][c] = float32(math.Sqrt(relative / (1 + relative)))
			}
		}
		column.WriteRow(row, 0, y)
	})
	return column
}
