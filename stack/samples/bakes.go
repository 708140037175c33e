package samples

import (
	"embed"
	"sync"

	"patina/materials/layers"
	"patina/textures"
	"patina/textures/imagefile"
)

//go:generate go test -run TestTheShrinesBakesAreCurrent -update

// The shrine's bakes take seconds, which start-up does not have, so they are kept.
//
//go:embed bakes/*.png
var bakeFiles embed.FS

const (
	occlusionBake = "occlusion.png"
	partsBake     = "parts.png"
	flameBake     = "flame.png"
	glowBake      = "glow.png"
)

var bakeNames = []string{occlusionBake, partsBake, flameBake, glowBake}

// bakes are pictures by file name.
type bakes map[string]*layers.Picture

var keptBakes = sync.OnceValue(func() bakes {
	pictures := make([]*layers.Picture, len(bakeNames))
	textures.Parallel(len(pictures), func(i int) {
		data, _ := bakeFiles.ReadFile("bakes/" + bakeNames[i])
		img, err := imagefile.Decode(bakeNames[i], data)
		if err != nil {
			panic(err)
		}
		pictures[i] = &layers.Picture{Name: bakeNames[i], File: data, Image: img}
	})
	kept := bakes{}
	for _, picture := range pictures {
		kept[picture.Name] = picture
	}
	return kept
})
