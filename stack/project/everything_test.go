package project

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/stack"
	"patina/stack/palette"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/textures/noise"
)

// everything uses each kind of layer, source, mask and setting. Most have a
// small material to themselves, so that none hides another.
func everything() *stack.Document {
	doc := stack.New("Everything", shapes.Assemble(
		shapes.Part{Name: "Ball", Shape: shapes.Ball(1, 4)},
		shapes.Part{Name: "Card", Shape: shapes.Rectangle(1, 1)}))
	photo := someFile()
	paint := somePaint()
	doc.Materials[0].Layers = append(doc.Materials[0].Layers,
		masked(layers.New("Image", layers.Channels{materials.Albedo: {Picture: photo}}),
			layers.Source{Pattern: noise.Pattern{Kind: "cells", Scale: 3}}),
		layers.New("Paint", layers.Channels{materials.Albedo: {Paint: paint}}))
	doc.AddLibraryLayer(library.Builtin("Lava"), 0, layers.NewMask("Spots", layers.Source{Pattern: noise.Pattern{Kind: "dots", Scale: 2}}))
	for _, l := range slices.Concat(everyPattern(), everySource(photo), everyCover(photo, paint)) {
		m := stack.NewMaterial(l.Name)
		m.Layers[0].Set(materials.Albedo, layers.Source{Picture: photo, Tiling: materials.Transform{Rotation: 90}})
		m.Layers = append(m.Layers, l)
		doc.Materials = append(doc.Materials, m)
	}
	doc.Parts[1].Material = 1
	addEveryMap(doc)
	addEveryShape(doc, photo)
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Resize(keptSide)
	}
	changeEverySetting(doc)
	doc.Stage.Sky.Files = []*layers.Picture{photo}
	doc.Stage.Plane.Material = 2
	doc.Stage.Plane.Noise = layers.Source{Pattern: noise.Pattern{Kind: "ridges"}}
	doc.Styling = stack.Styling{Look: must(palette.Find("foundry")), Rows: []string{"roof", "trim"}, Shown: true}
	return doc
}

// addEveryShape has a material for each source that follows the model, in a folder and embossed. Ramps stand in for its bakes.
func addEveryShape(doc *stack.Document, photo *layers.Picture) {
	sources := []layers.Source{
		layers.NewDecalMask("", photo, layers.NewDecal(mgl32.Vec3{0.5, 0.5, 0.5}, mgl32.Vec3{0, 0, 1}, 0.7)).Source,
	}
	for _, kind := range layers.GeneratorKinds {
		sources = append(sources, layers.Source{Generator: kind.Usual})
	}
	for _, kind := range noise.SolidKinds {
		sources = append(sources, layers.Source{Solid: noise.Solid{Kind: kind.Name, Scale: 4}})
	}
	ramp := func(at func(x, y float32) textures.Color) *layers.Picture {
		img := textures.New[uint16](8, 8)
		for i := range 64 {
			img.WriteRow([]textures.Color{at(float32(i%8)/7, float32(i/8)/7)}, i%8, i/8)
		}
		return &layers.Picture{Image: img}
	}
	place := ramp(func(x, y float32) textures.Color { return textures.Color{x, 1 - y, 0.5, 1} })
	normal := ramp(func(_, y float32) textures.Color { return textures.Color{0.5, 1 - y/2, 0.6 + 0.4*y, 1} })
	cause := ramp(func(x, _ float32) textures.Color { return textures.Color{x, 0, 0, 1} })
	for i, source := range sources {
		m := stack.NewMaterial(fmt.Sprint("Shape ", i))
		m.Maps = map[layers.Map]*layers.Picture{}
		for _, name := range source.Maps() {
			m.Maps[name] = cause
		}
		m.Maps[layers.PlaceMap], m.Maps[layers.WorldNormalMap] = place, normal
		paint := layers.New("Paint", layers.Channels{materials.Albedo: layers.Flat(0.1)})
		paint.Give(materials.ReliefHeight, layers.Flat(0.9))
		m.Layers = append(m.Layers, layers.InFolder(masked(layers.NewFolder("Folder"), source), []layers.Layer{paint})...)
		doc.Materials = append(doc.Materials, m)
	}
}

func masked(l layers.Layer, by layers.Source) layers.Layer {
	l.Masks = append(l.Masks, layers.NewMask("Mask", by))
	return l
}

func someFile() *layers.Picture {
	img := textures.New[uint8](8, 4)
	file := new(bytes.Buffer)
	for i := range img.Pix {
		img.Pix[i] = uint8(i * i / 3)
	}
	must(0, imagefile.EncodePNG(file, img))
	return &layers.Picture{Name: "photo.png", File: file.Bytes(), Image: img}
}

func somePaint() *layers.Canvas {
	canvas := layers.NewCanvas(keptSide, keptSide)
	tile := &layers.PaintTile{Values: make([]layers.PaintBuffer, 3)}
	for i := range 8 * textures.TileSide {
		tile.Cover[i], tile.Values[i%3][i] = uint16(i%keptSide*2000), uint16(i*120)
	}
	canvas.Tiles[0] = tile
	return canvas
}

func everyPattern() (list []layers.Layer) {
	for kinds := range slices.Chunk(noise.Kinds, len(materials.OpticsMap.Channels())) {
		l := layers.New("Patterns", nil)
		for i, kind := range kinds {
			l.Name += " " + kind.Name
			pattern := noise.Pattern{Kind: kind.Name, Scale: 4, Seed: 5, Amount: 0.2, Warp: 0.1}
			l.Set(materials.OpticsMap.Channels()[i], layers.Source{Pattern: pattern})
		}
		list = append(list, l)
	}
	return list
}

func everySource(photo *layers.Picture) (list []layers.Layer) {
	add := func(name string, c materials.Channel, s layers.Source) {
		s.Picture = photo
		list = append(list, layers.New(name, layers.Channels{c: s}))
	}
	for _, component := range layers.Components {
		add(component.Label(), materials.Purity, layers.Source{Component: component})
	}
	for _, c := range []materials.Channel{materials.Smoothness, materials.ReliefNormal} {
		for _, encoding := range layers.EncodingsOf(c.Info().Kind) {
			add(encoding.Label(c.Info().Kind), c, layers.Source{Encoding: encoding, Strength: 0.8})
		}
	}
	add("Stored", materials.Albedo, layers.Source{Encoding: layers.Stored})
	add("Team", materials.TeamMasks, layers.Source{
		Tiling: materials.Transform{Repeat: [2]float32{2, 1}, Offset: [2]float32{0.1, 0.3}, Rotation: 30},
	})
	add("Ramp", materials.Albedo, layers.Source{
		Levels: layers.Levels{Black: 0.1, White: 0.9, Gamma: 1.4, Invert: true},
		Ramp:   []layers.Value{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, Shift: layers.Value{0.2, -0.3, 0},
	})
	add("Colour ID", materials.Gloss, layers.Source{Codes: []materials.RGB{{}, {1, 1, 1}, {1, 0, 0}}, Code: 1, Beneath: []int{2}})
	return list
}

func everyCover(photo *layers.Picture, paint *layers.Canvas) (list []layers.Layer) {
	tint := func(name string) layers.Layer {
		return layers.New(name, layers.Channels{materials.Albedo: layers.FlatColor(materials.RGB{0.6, 0.3, 0.1})})
	}
	for _, blend := range layers.Blends {
		l := masked(tint(fmt.Sprintf("Blend %q", blend)), layers.Source{Picture: photo, Component: layers.Alpha})
		l.Masks = append(l.Masks, layers.Mask{Source: layers.Flat(0.6), Opacity: 0.7, Blend: blend}, layers.Mask{Opacity: 1, Hidden: true})
		l.Blend, l.Opacity = blend, 0.8
		list = append(list, l)
	}
	adjusted := tint("Adjustment")
	hidden := tint("Hidden")
	solo := masked(tint("Solo"), layers.Source{Paint: paint})
	adjusted.Adjust = &layers.Adjustment{Blur: 0.03, Levels: layers.Levels{Gamma: 1.3}, Hue: 40, Saturation: -0.2}
	hidden.Hidden, solo.Solo = true, true
	return append(list, adjusted, hidden, solo)
}

// addEveryMap stands ramps in for bakes, whose numbers a project stores and never works out.
func addEveryMap(doc *stack.Document) {
	baked := []layers.Map{
		layers.OcclusionMap, layers.CurvatureMap, layers.ThicknessMap, layers.PositionMap, layers.WorldNormalMap, layers.PartMap,
	}
	for n, name := range baked {
		object := stack.NewObject(string(name))
		ramp := textures.NewGrey16(4, 4)
		source := layers.Source{Map: name}
		for i := range ramp.Pix {
			ramp.Pix[i] = uint16((i + n) * 3000)
		}
		object.Maps = map[layers.Map]*layers.Picture{name: {Name: string(name), Image: ramp}}
		if name == layers.PartMap {
			object.Maps[name].Image = &textures.Bytes{Width: 2, Height: 1, Pix: []uint8{0, 0, 0, 255, 1, 0, 0, 255}}
			source = layers.Source{Parts: []int{1}}
		}
		fill := layers.New("Fill", nil)
		for c := range materials.ChannelCount {
			if c.UVSet() == materials.ObjectUV {
				fill.Set(c, layers.FlatColor(materials.RGB{0.6, 0.5, 0.9}))
			}
		}
		object.Layers = append(object.Layers, masked(fill, source))
		doc.Objects = append(doc.Objects, object)
	}
}

func changeEverySetting(doc *stack.Document) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, s := range stack.Settings {
		for i := range indicesOf(s) {
			switch s.Form {
			case stack.Number:
				s.Set(doc, i, materials.Grey(textures.Mix(s.Min, s.Max, rng.Float32())))
			case stack.Colour:
				s.Set(doc, i, materials.RGB{rng.Float32(), rng.Float32(), rng.Float32()})
			default:
				s.Set(doc, i, materials.Grey(1-s.Get(doc, i)[0]))
			}
		}
	}
}
