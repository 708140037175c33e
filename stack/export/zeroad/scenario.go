package zeroad

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/sky"
	"patina/stack"
	"patina/textures"
)

// Placing brings a model to a size that the game's camera can show.
type Placing struct {
	Scale float32
	// Origin is where the model's own origin ends up, and Size is its box after scaling.
	Origin, Size mgl32.Vec3
}

// placeModel leaves alone a model that came from one of the game's kinds of file, at
// a size of its art. Any other becomes as large as a house, and stands on the ground.
func placeModel(doc *stack.Document) Placing {
	const smallest, house, largest = 1, 10, 100
	bounds := doc.Model.Bounds()
	p := Placing{Scale: 1, Size: bounds.Size()}
	kind, _, _ := strings.Cut(strings.ToLower(filepath.Ext(doc.Origin)), "#")
	longest := p.Longest()
	if !slices.Contains([]string{".xml", ".dae", ".pmd"}, kind) || longest < smallest || longest > largest {
		p.Scale = house / longest
		p.Size = p.Size.Mul(p.Scale)
		p.Origin = mgl32.Vec3{bounds.Centre().X(), bounds.Low.Y(), bounds.Centre().Z()}.Mul(-p.Scale)
	}
	return p
}

// Longest is the longest side of the placed model.
func (p Placing) Longest() float32 { return max(p.Size[0], p.Size[1], p.Size[2], 1e-6) }

// The demo map.
const (
	mapCentre     = 8 * 16 * 4 / 2 // patches, tiles in each, and units in a tile
	terrainHeight = 4096
	groundHeight  = terrainHeight / 732.0
)

// addScenario adds a flat map on which some entities stand in a row, under the stage's sun and in its team colour.
func (f Files) addScenario(name, label string, entities []string, stage stack.Stage, light *sky.Light, place Placing) {
	const declination = 0.5 // about the least that the game's camera allows, as 50 is its least distance
	type entity struct {
		ID       int
		Template string
		X, Z     float32
	}
	var row []entity
	step := 1.2 * max(place.Size[0], place.Longest()/2)
	for i, template := range entities {
		row = append(row, entity{11 + i, template, mapCentre + step*(float32(i)-float32(len(entities)-1)/2), mapCentre})
	}
	distance := max(50, 0.9*step*float32(len(entities)), 2*place.Size[1])
	sin, cos := math.Sincos(declination)
	color := stage.TeamPrimary.SRGB()
	rival := map[string]any{"Civ": "spart"} // or the game would be won at once
	player := map[string]any{"Civ": "athen", "Color": map[string]uint8{"r": color[0], "g": color[1], "b": color[2]}}
	settings, _ := json.Marshal(map[string]any{
		"Name": label, "Description": "Exported from Patina.", "Keywords": []string{"demo"},
		"RevealMap": true, "VictoryConditions": []string{}, "PlayerData": []any{player, rival},
	})
	camera := mgl32.Vec3{mapCentre, groundHeight + place.Size[1]/4 + distance*float32(sin), mapCentre - distance*float32(cos)}
	sun, ambient := gameLight(stage, light)
	f.fill("maps/scenarios/"+name+".xml", "scenario", map[string]any{
		"TerrainHeight": terrainHeight, "Entities": row, "Settings": string(settings), "Sun": sun, "Ambient": ambient,
		"Elevation": gameElevation(stage.Sun.Elevation), "Rotation": -mgl32.DegToRad(stage.Sun.Azimuth + stage.Sky.Turn),
		"Declination": declination, "Camera": camera,
	})
}

// gameLight gives the two colours, added in gamma, that the shader turns back into the stage's sun and sky.
func gameLight(stage stack.Stage, light *sky.Light) (sun, ambient mgl32.Vec3) {
	exposure := float32(math.Exp2(float64(stage.Exposure)))
	for i, overhead := range light.Overhead() {
		ambient[i] = textures.ToSRGB(exposure * overhead)
		sun[i] = textures.ToSRGB(exposure*(overhead+stage.Sun.Color[i]*stage.Sun.Strength)) - ambient[i]
	}
	return sun, ambient
}

// gameElevation is the angle e that gives the game's sun an elevation. Its light
// falls by sin e for every 1 − sin e that it goes across.
func gameElevation(degrees float32) float32 {
	sin, cos := math.Sincos(float64(mgl32.DegToRad(max(degrees, 0))))
	return float32(math.Asin(sin / (sin + cos)))
}
