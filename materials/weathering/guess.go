package weathering

import (
	"slices"
	"strings"
	"unicode"

	"patina/materials"
)

// Texel is what a guess sees of one place on a material.
type Texel struct {
	// Color is the colour seen.
	Color             materials.RGB
	MSpec, Smoothness float32
}

// Clues are all that is known of a material whose substance nobody has named.
type Clues struct {
	// Names run from the most telling to the least: the material's, its pictures', its parts' and the model's.
	Names []string
	// Nodes are the names in the model's hierarchy, where a character has its bones.
	Nodes  []string
	Shader materials.Shader
	// Texels are a fair sample of the material.
	Texels []Texel
}

// Guess says what a material is made of, texel by texel. When unsure it picks what does
// least harm, so nothing rusts unless a name or its own texels say that it is metal.
type Guess struct {
	// Main is what the material is, wherever a texel does not say otherwise.
	Main string
	// metalIsReal is false where MSpec is an exporter's default or an old specular map's accident.
	metalIsReal bool
	// named marks a Main that a word gave outright.
	named bool
	// These say what kind of thing Main is.
	isMetal, isMasonry bool
	// isCharacter marks clothes and skin that no name told apart.
	isCharacter bool
}

// The built-in substances that guesses are made of.
const (
	iron           = "iron"
	stainless      = "stainless steel"
	copper         = "copper"
	bronze         = "bronze"
	gold           = "gold"
	PaintOverMetal = "paint over metal"
	paintOverWood  = "paint over wood"
	wood           = "wood"
	stone          = "stone"
	glass          = "glass"
	plastic        = "plastic"
	rubber         = "rubber"
	plants         = "plants"
	cloth          = "cloth"
	skin           = "skin"
)

// shiny is the Smoothness that bare wood and cloth do not reach.
const shiny = 0.72

var (
	metals  = []string{iron, stainless, copper, bronze, gold, "silver", "aluminium"}
	masonry = []string{stone, "brick", "concrete", "plaster"}
)

// IsMetal reports whether a substance is one of the built-in bare metals.
func IsMetal(substance string) bool { return slices.Contains(metals, substance) }

// NewGuess weighs the clues. Known lists the substances whose words count.
func NewGuess(clues Clues, known []Substance) Guess {
	mean := meanOf(clues.Texels)
	g := Guess{metalIsReal: true}
	g.Main, g.named = byName(clues.Names, known, isMostlyBrown(clues.Texels))
	switch {
	case clues.Shader == materials.Glass:
		return Guess{Main: glass, named: true}
	case clues.Shader == materials.Fire:
		return Guess{Main: gold, named: true, isMetal: true} // which never breaks
	case clues.Shader == materials.Leaves && !g.named:
		return Guess{Main: plants, named: true}
	case g.Main == "":
		g.Main = byTexels(mean)
		// A character in warm colours is not wood, nor one in grey stone. One that shines may well be plastic.
		g.isCharacter = hasSkeleton(clues.Nodes) && (g.Main == wood || g.Main == stone || g.Main == plastic && mean.Smoothness < shiny)
		if g.isCharacter {
			g.Main = cloth
		}
	case g.Main == wood && mean.Smoothness > shiny:
		g.Main = paintOverWood // bare wood does not shine
	case g.Main == iron && mean.MSpec < 0.5 && chroma(mean.Color) > 0.45:
		g.Main = PaintOverMetal
	}
	g.isMetal = IsMetal(g.Main)
	g.isMasonry = slices.Contains(masonry, g.Main)
	mayBeMetal := g.isMetal || g.Main == PaintOverMetal
	// A plank that is mostly metal has been exported wrongly. On a building, what shines is more often paint or tile than iron.
	if g.isMasonry || !mayBeMetal && mean.MSpec > 0.5 && (g.named || saysNothing(mean)) {
		g.metalIsReal = false
	}
	return g
}

// At is the substance of one texel. Give it a blurred texel, or the answers speckle.
func (g Guess) At(t Texel) string {
	grey := t.Color.Luminance()
	red := t.Color[0]
	green := t.Color[1]
	blue := t.Color[2]
	switch {
	case g.named && (g.Main == glass || g.isMetal && g.Main != iron):
		return g.Main
	case t.Smoothness > 0.93 && grey < 0.3 && blue > 1.3*red:
		return glass
	case t.MSpec > 0.5 && g.metalIsReal:
		return metalOf(t)
	case t.MSpec < 0.5 && !g.named && g.isMetal && chroma(t.Color) > 0.45 && blue > green/2:
		return PaintOverMetal
	case g.isCharacter && materials.SkinHue(t.Color.SRGB()) > 0.5:
		return skin
	case g.isMasonry && !g.named && red > 1.6*green && green > blue && grey < 0.2:
		return wood
	case g.Main == rubber && !g.named && grey > 0.12 && chroma(t.Color) < 0.2:
		return PaintOverMetal // the hub of a wheel
	case g.Main == PaintOverMetal && !g.named && grey < 0.012 && t.Smoothness < 0.6:
		return rubber
	}
	return g.Main
}

// metalOf tells metals apart by their colour.
func metalOf(t Texel) string {
	red, green, blue := t.Color[0], t.Color[1], t.Color[2]
	switch {
	case chroma(t.Color) < 0.35 || red < 0.12:
		return iron
	case blue > green || green > red:
		return PaintOverMetal // anodised, or a metallic paint
	case green < 0.62*red && blue > 0.25*red:
		return copper
	case red > 0.7:
		return gold
	}
	return bronze
}

// saysNothing is true of metal that is fully rough or pure white, which is what glTF gives a material that does not say what it is.
func saysNothing(mean Texel) bool {
	return mean.MSpec > 0.9 && (mean.Smoothness < 0.02 || slices.Min(mean.Color[:]) > 0.99)
}

// isMostlyBrown counts pale and greyed wood too, and is not swayed by spots of rust as a mean would be.
func isMostlyBrown(texels []Texel) bool {
	brown := 0
	for _, t := range texels {
		if red, green, blue := t.Color[0], t.Color[1], t.Color[2]; red > green && red < 3*green && green > 1.15*blue {
			brown++
		}
	}
	return 5*brown > 3*len(texels)
}

func byTexels(mean Texel) string {
	red, green, blue := mean.Color[0], mean.Color[1], mean.Color[2]
	brown := red > 1.35*green && red < 3*green && green > 1.2*blue && red < 0.5
	switch {
	case saysNothing(mean):
		return plastic
	case mean.MSpec > 0.7:
		return iron
	case mean.MSpec > 0.2 && !brown:
		return PaintOverMetal
	case brown:
		return wood
	case mean.Smoothness < 0.3 && chroma(mean.Color) < 0.6:
		return stone
	}
	return plastic
}

// byName tries the words for substances in every name, and then the words for things.
// Named is true for the first kind.
func byName(names []string, known []Substance, mostlyBrown bool) (substance string, named bool) {
	for _, name := range names {
		if found := mentioned(name, known, func(s Substance) []string { return s.Words }); found != nil {
			if slices.Contains(found, PaintOverMetal) {
				return paintOver(found, names, known), true
			}
			if slices.Contains(found, stainless) {
				return stainless, true
			}
			return found[len(found)-1], true
		}
	}
	for _, name := range names {
		// The last word of a compound says what it is.
		for _, word := range slices.Backward(wordsOf(name)) {
			found := mentioned(word, known, func(s Substance) []string { return s.Things })
			// A barrel may be wood or steel, and only its colour can tell.
			if len(found) > 1 && !mostlyBrown {
				found = slices.DeleteFunc(found, func(s string) bool { return s == wood })
			}
			if len(found) > 0 {
				return found[len(found)-1], false
			}
		}
	}
	return "", false
}

// paintOver finds what was painted, since paint on a wall must not rust.
func paintOver(found, names []string, known []Substance) string {
	for _, name := range names {
		found = append(found, mentioned(name, known, func(s Substance) []string { return s.Things })...)
	}
	for _, under := range found {
		switch {
		case under == wood || under == paintOverWood:
			return paintOverWood
		case slices.Contains(masonry, under):
			return "plaster"
		case IsMetal(under):
			return PaintOverMetal
		}
	}
	return PaintOverMetal
}

// mentioned lists the substances that a name speaks of, in its own order.
func mentioned(name string, known []Substance, listed func(Substance) []string) (found []string) {
	for _, word := range wordsOf(name) {
		word = strings.ToLower(word)
		isWord := func(singular string) bool { return word == singular || word == singular+"s" || word == singular+"es" }
		for _, s := range known {
			if slices.ContainsFunc(listed(s), isWord) {
				found = append(found, s.Name)
			}
		}
	}
	return found
}

// wordsOf splits a name at punctuation, at digits, and where camelCase starts a word.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) || unicode.IsDigit(r) != unicode.IsDigit(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
}

// chroma is 0 for a grey and 1 for a pure colour.
func chroma(c materials.RGB) float32 {
	return 1 - (min(c[0], c[1], c[2])+1e-3)/(max(c[0], c[1], c[2])+1e-3)
}

func meanOf(texels []Texel) (mean Texel) {
	for i, t := range texels {
		share := 1 / float32(i+1)
		mean.Color = mean.Color.Mix(t.Color, share)
		mean.MSpec += (t.MSpec - mean.MSpec) * share
		mean.Smoothness += (t.Smoothness - mean.Smoothness) * share
	}
	return mean
}
