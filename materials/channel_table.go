package materials

import "patina/textures/dxt"

// This file is the one list of textures and channels. The compositor, panels,
// views, importers, exporters and `--set` all read it, so a new texture needs only
// a name and a row here, and the same for each of its channels.

// The five textures, then the helpers.
const (
	AlbedoMap Texture = iota
	OpticsMap
	FormsMap
	LightMap
	ZonesMap
	ColorMap
	ReliefMap
	WeatherMap
	AgedMap
	TextureCount
)

// Forms and relief have no block format, since DXT's colour block would ruin their normals.
//
// The weights of optics and zones are each channel's effect on the shaded picture,
// from the viewport's BenchmarkSensitivity. DetailMod has next to none at the usual
// detail gain, so it gets a floor for materials that turn that up.
var textureTable = [TextureCount]textureInfo{
	AlbedoMap: {name: "albedo", set: MaterialUV, blocks: new(dxt.DXT5), weights: dxt.ColorWeights},
	OpticsMap: {name: "optics", set: MaterialUV, blocks: new(dxt.DXT5), weights: [3]float32{69, 2, 13}},
	FormsMap:  {name: "forms", set: ObjectUV},
	LightMap:  {name: "light", set: ObjectUV, blocks: new(dxt.DXT5), weights: dxt.ColorWeights},
	ZonesMap:  {name: "zones", set: ObjectUV, blocks: new(dxt.DXT3), weights: [3]float32{62, 176, 3}},
	ColorMap:  {name: "colormap", set: MaterialUV, helper: true, blocks: new(dxt.DXT1)},
	ReliefMap: {name: "relief", set: MaterialUV, helper: true},
	// Onset is thresholded, so it has DXT5's best channel.
	WeatherMap: {name: "weather", set: ObjectUV, helper: true, simulated: true, blocks: new(dxt.DXT5)},
	AgedMap:    {name: "aged", set: MaterialUV, helper: true, simulated: true, blocks: new(dxt.DXT5), weights: dxt.ColorWeights},
}

// The channels, in the order of their textures and components.
const (
	Albedo Channel = iota
	AgedColor
	MSpec
	Purity
	Gloss
	Smoothness
	Normal
	Height
	Emission
	Occlusion
	Faction
	Ageing
	DetailMod
	Alpha
	TeamMasks
	ReliefNormal
	ReliefHeight
	ReliefAlpha
	Growth
	Soil
	Stain
	Onset
	Under
	Hold
	ChannelCount
)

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
	Growth: {"growth", "Growth", WeatherMap, 0, 1, Data, Grey(0),
		"Where moss, sand or snow gathers as the object decays."},
	Soil: {"soil", "Soil", WeatherMap, 1, 1, Data, Grey(0),
		"Where dirt gathers as the object decays."},
	Stain: {"stain", "Stain", WeatherMap, 2, 1, Data, Grey(0),
		"Where rust runs as the object decays."},
	Onset: {"onset", "Onset", WeatherMap, 3, 1, Data, Grey(1),
		"When the surface breaks: black at once, mid-grey when it is dead, and white never."},
	Under: {"under", "Under", AgedMap, 0, 3, Color, Grey(0.2),
		"The colour that shows where the surface has broken."},
	Hold: {"hold", "Hold", AgedMap, 3, 1, Data, Grey(0.4),
		"How well it keeps dirt. Under 0.2 it hazes like glass, over 0.5 it ages softly like wood, and over 0.62 it is a groove."},
}
