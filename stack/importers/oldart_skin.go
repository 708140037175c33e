package importers

import (
	"slices"
	"strings"
	"unicode"

	"patina/assets"
	"patina/materials"
	"patina/textures"
	"patina/textures/mips"
)

// Wood, sandstone and terracotta can have the very colours of skin, so names and grain decide too.
var (
	wordsForBodies = strings.Fields("skin face head body hand hands arm arms leg legs torso flesh human character man woman male female")
	wordsForThings = strings.Fields("wood wooden oak pine walnut plank planks timber bark stone sandstone rock sand brick bricks " +
		"terracotta clay pottery pot vase tile tiles roof wall floor ground dirt leather crate barrel door table chair")
)

// skinFinder says how likely each texel of a colour map is to be skin.
type skinFinder struct {
	// coarse is how grainy each region is, or nil if the names say that this is a body.
	coarse *textures.Floats
	size   textures.Grid
}

// newSkinFinder returns nil for a material that has no skin.
func newSkinFinder(s *assets.SourceMaterial, diffuse *textures.Bytes) *skinFinder {
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	words := strings.FieldsFunc(strings.ToLower(s.Name+" "+s.Color.Image.Name), notLetter)
	named := func(list []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	switch {
	case s.Skinless || named(wordsForThings):
		return nil
	case named(wordsForBodies):
		return &skinFinder{}
	}
	return &skinFinder{coarse: grainOf(diffuse), size: diffuse.Grid()}
}

func (f *skinFinder) at(x, y int, color *[4]uint8) float32 {
	share := materials.SkinHue([3]uint8(color[:3]))
	if share == 0 || f.coarse == nil {
		return share
	}
	u, v := (float32(x)+0.5)/float32(f.size.Width), (float32(y)+0.5)/float32(f.size.Height)
	grain := f.coarse.Bilinear(u, v, [2]bool{})[0]
	return share * materials.SkinColor([3]uint8(color[:3])) * (1 - textures.LinearStep(grain, 0.012, 0.022))
}

// grainOf is the median change in brightness between neighbours, in each of 16×16 regions. The
// median overlooks the edges of eyes and clothes, but not a grain that is everywhere.
func grainOf(diffuse *textures.Bytes) *textures.Floats {
	const regions, regionSide = 16, 16
	const side = regions * regionSide
	small := mips.Resize(diffuse, side, side, mips.Rules{}, [2]bool{})
	brightness := func(x, y int) float32 {
		c := small.At(min(x, side-1), min(y, side-1))
		return float32(c[0]) + float32(c[1]) + float32(c[2]) + 1
	}
	grain := textures.New[float32](regions, regions)
	changes := make([]float32, regionSide*regionSide)
	for region := range regions * regions {
		left, top := region%regions*regionSide, region/regions*regionSide
		for i := range changes {
			x, y := left+i%regionSide, top+i/regionSide
			here := brightness(x, y)
			changes[i] = max(textures.Abs(brightness(x+1, y)-here), textures.Abs(brightness(x, y+1)-here)) / here
		}
		slices.Sort(changes)
		grain.At(region%regions, region/regions)[0] = changes[len(changes)/2]
	}
	return grain
}
