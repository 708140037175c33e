package importers

import (
	"slices"
	"strings"
	"unicode"
)

// Role is what a file of a texture set is used as. It reads as a label.
type Role string

// The roles.
const (
	Unused       Role = "Not used"
	BaseColor    Role = "Colour"
	NormalUp     Role = "Normal, OpenGL (green up)"
	NormalDown   Role = "Normal, DirectX (green down)"
	Roughness    Role = "Roughness"
	Glossiness   Role = "Glossiness"
	Metalness    Role = "Metal"
	Specular     Role = "Specular colour"
	Occlusion    Role = "Occlusion"
	Height       Role = "Height"
	Bump         Role = "Bump"
	Opacity      Role = "Opacity"
	Emission     Role = "Emission"
	PackedORM    Role = "Occlusion, roughness, metal (R, G, B)"
	PackedORD    Role = "Occlusion, roughness, height (R, G, B)"
	PackedRMA    Role = "Roughness, metal, occlusion (R, G, B)"
	PackedMRA    Role = "Metal, roughness, occlusion (R, G, B)"
	PackedGLTF   Role = "Roughness, metal (G, B)"
	PackedMask   Role = "Metal, occlusion, smoothness (R, G, A)"
	PackedSmooth Role = "Metal, smoothness (R, A)"
	PackedGloss  Role = "Specular colour, glossiness (RGB, A)"

	// eitherNormal is a normal map whose name does not say which way green points.
	eitherNormal Role = "Normal"
)

// Roles lists the roles in menu order.
var Roles = []Role{
	Unused, BaseColor, NormalUp, NormalDown, Roughness, Glossiness, Metalness, Specular, Occlusion, Height, Bump,
	Opacity, Emission, PackedORM, PackedORD, PackedRMA, PackedMRA, PackedGLTF, PackedMask, PackedSmooth, PackedGloss,
}

// roleWords are spelt without separators. One or two letters count only at the end of a name.
var roleWords = map[Role]string{
	Unused: "preview thumb thumbnail sphere cavity curvature translucency transmission fuzz " +
		"idmask id worldspacenormal bentnormal normalbump roughao thickness",
	BaseColor:    "basecolor basecolour basemap albedo albedotransparency diffuse diff dif color colour col alb bc d",
	NormalUp:     "normalgl normalopengl norgl nrmgl normalogl",
	NormalDown:   "normaldx normaldirectx nordx nrmdx",
	eitherNormal: "normal normals norm nor nrm nml n",
	Roughness:    "roughness rough rgh r",
	Glossiness:   "glossiness gloss smoothness",
	Metalness:    "metallic metalness metalic metal m",
	Specular:     "specular spec refl s",
	Occlusion:    "ambientocclusion mixedao occlusion occ ao",
	Height:       "displacement height disp h",
	Bump:         "bump",
	Opacity:      "opacity alpha cutout",
	Emission:     "emissive emission emit glow emissivecolor e",
	PackedORM:    "occlusionroughnessmetallic occlusionroughnessmetalness orm arm aorm",
	PackedORD:    "ord ordp",
	PackedRMA:    "rma rmao",
	PackedMRA:    "mra mrao",
	PackedGLTF:   "metallicroughness metalnessroughness roughnessmetallic",
	PackedMask:   "maskmap",
	PackedSmooth: "metallicsmoothness",
	PackedGloss:  "specularsmoothness specularglossiness specgloss",
}

// words splits a name at separators, changes of case and numbers.
func words(name string) []string {
	var spaced []rune
	previous := ' '
	for _, r := range name {
		if unicode.IsDigit(r) != unicode.IsDigit(previous) || unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func withoutSeparators(name string) string { return strings.Join(words(name), "") }

// roleOf finds the role named last in some words, and the set's name before it.
// The first shared words are those that every file of the folder begins with:
// in Rusty_Metal_Roughness, Metal is no role.
func roleOf(name []string, shared int) (role Role, set string, found bool) {
	for _, first := range []int{shared, 0} {
		for _, glued := range []bool{false, true} {
			for end := len(name); end > first; end-- {
				if role, word := endingRole(name[first:end], end == len(name), glued); word != "" {
					return role, strings.TrimSuffix(strings.Join(name[:end], ""), word), true
				}
			}
		}
	}
	return Unused, "", false
}

// endingRole finds the longest role word that some words end with. Where glued
// is set it may begin inside a word, as in brickalbedo.
func endingRole(name []string, last, glued bool) (role Role, longest string) {
	whole := strings.Join(name, "")
	var endings []string
	for i := range name {
		endings = append(endings, strings.Join(name[i:], ""))
	}
	for candidate, list := range roleWords {
		for word := range strings.FieldsSeq(list) {
			longEnough := last || len(word) > 2 || word == "ao"
			asWords := longEnough && slices.Contains(endings, word)
			insideWord := glued && len(word) > 4 && strings.HasSuffix(whole, word)
			if (asWords || insideWord) && len(word) > len(longest) {
				role, longest = candidate, word
			}
		}
	}
	return role, longest
}
