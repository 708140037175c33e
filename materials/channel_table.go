package materials

import "patina/textures"

// Kind says what a channel's values are, and so how they are stored, blended
// and averaged into mips.
type Kind int

// The kinds of value.
const (
	Data      Kind = iota // one plain number
	Color                 // linear light, stored as sRGB
	Direction             // a unit vector stored as 0.5·v + 0.5
	Masks                 // three plain numbers
	Lobe                  // Smoothness, averaged by the width of its highlight
	Oxide                 // AgedColor, never averaged into its reserved range
	Cutout                // tested at 0.5, so mips keep its coverage
)

// ChannelInfo is all that Patina knows about a channel.
type ChannelInfo struct {
	Key, Label string
	Texture    Texture
	// First and Stored give the components that hold it.
	First, Stored int
	Kind          Kind
	Neutral       RGB
	// Tip explains it in an artist's words.
	Tip string
}

var flatNormal = RGB{128.0 / 255, 128.0 / 255, 1}

var channelTable = [ChannelCount]ChannelInfo{
	Albedo: {"albedo", "Albedo", AlbedoMap, 0, 3, Color, Grey(0.5),
		"The colour of the surface in plain white light, with no shadows or highlights painted in."},
	AgedColor: {"agedcolor", "AgedColor", AlbedoMap, 3, 1, Oxide, Grey(0),
		"The oxide this material grows as it ages: black tarnish, red or orange rust, green verdigris, or a clear rainbow film."},
	MSpec: {"mspec", "MSpec", OpticsMap, 0, 1, Data, Grey(0),
		"How metallic it is. Metal reflects in its own colour; paint, wood and stone stay at 0."},
	Purity: {"purity", "Purity", OpticsMap, 1, 1, Data, Grey(1),
		"How much of the surface is clear coat: car paint 1, dull plastic 0.5, dry clay near 0."},
	Gloss: {"gloss", "Gloss", OpticsMap, 2, 1, Data, Grey(0.125),
		"How strongly the coat reflects, as an index of refraction: water 1.33, most things 1.5, diamond 2.42."},
	Smoothness: {"smoothness", "Smoothness", OpticsMap, 3, 1, Lobe, Grey(0.5),
		"How sharp reflections are, from chalk at 0 to a mirror at 1."},
	Normal: {"normal", "Normal", FormsMap, 0, 3, Direction, flatNormal,
		"Bumps and dents of this object, as a green-up (OpenGL) normal map."},
	Height: {"height", "Height", FormsMap, 3, 1, Data, Grey(1),
		"Depth for parallax. White is the surface and darker is deeper."},
	Emission: {"emission", "Emission", LightMap, 0, 3, Color, Grey(0),
		"Light that the surface gives off. It fades as the object decays."},
	Occlusion: {"occlusion", "Occlusion", LightMap, 3, 1, Data, Grey(1),
		"How much open sky each point sees. Wear and grime start where it is dark."},
	Faction: {"faction", "Faction", ZonesMap, 0, 1, Data, Grey(0),
		"Where the team colour goes."},
	Ageing: {"ageing", "Ageing", ZonesMap, 1, 1, Data, Grey(0),
		"Where the oxide has grown, and where wear begins first."},
	DetailMod: {"detailmod", "DetailMod", ZonesMap, 2, 1, Data, Grey(128.0 / 255),
		"Fine grain for close-ups: 0 speckles the shading, 1 speckles the shine, and the middle adds none."},
	Alpha: {"alpha", "Alpha", ZonesMap, 3, 1, Cutout, Grey(1),
		"Cuts holes in the object wherever it is under one half."},
	TeamMasks: {"colormap", "Colormap", ColorMap, 0, 3, Masks, RGB{1, 0, 0},
		"Two team colours with their shading: red keeps the base, green takes the primary colour and blue the secondary."},
	ReliefNormal: {"relief_normal", "Relief normal", ReliefMap, 0, 2, Direction, flatNormal,
		"The material's own tiling bumps, such as weave, grain or brick."},
	ReliefHeight: {"relief_height", "Relief height", ReliefMap, 2, 1, Data, Grey(1),
		"The material's own depth for parallax. White is the surface."},
	ReliefAlpha: {"relief_alpha", "Relief cut-out", ReliefMap, 3, 1, Cutout, Grey(1),
		"The material's own holes, such as the gaps in a net or around a leaf."},
}

// Components is how many numbers the channel is worked on with: 1 or 3.
func (info *ChannelInfo) Components() int {
	if info.Stored == 1 {
		return 1
	}
	return 3
}

// Store writes a value into its components of a texel.
func (info *ChannelInfo) Store(texel *[4]uint8, v RGB) {
	for i := range info.Stored {
		if info.Kind == Color {
			texel[info.First+i] = textures.SRGBByte(v[i])
		} else {
			texel[info.First+i] = textures.Quantize[uint8](v[i])
		}
	}
}

// Load reads the channel's stored components from a texel. A single one comes back as a grey.
func (info *ChannelInfo) Load(texel [4]uint8) RGB {
	v := Grey(float32(texel[info.First]) / 255)
	for i := range info.Stored {
		if info.Kind == Color {
			v[i] = textures.LinearOfByte[texel[info.First+i]]
		} else {
			v[i] = float32(texel[info.First+i]) / 255
		}
	}
	return v
}
