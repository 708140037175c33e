// Package quake writes the files with which a Quake engine replaces a model's skins.
package quake

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/mdl"
	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/stack/export"
	"patina/stack/export/metalrough"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/textures/mips"
)

// Target is the Quake export.
var Target = export.Target{
	Name: "quake", Label: "Quake skins",
	Tip:     "Each skin with its shirt, pants and glow, as TGA files that go beside the model.",
	Options: []export.Option{export.MaterialSize},
	Carries: []*export.Feature{export.Emission, export.ChangeOfTeam},
	Formats: export.Lossless,
	Write:   write,
}

func write(w *export.Writer) error {
	doc := w.Document
	model := modelName(doc)
	skins := doc.Skins()
	if skins == nil {
		for i := range doc.Materials {
			skins = append(skins, i)
		}
		w.Note("This is no Quake model, so each material became a skin. They fit a %s that has its material UVs.", model)
	}
	written := map[string]bool{}
	for i, material := range skins {
		skin := cmp.Or(doc.Materials[material].Skin, fmt.Sprint(i))
		if written[skin] {
			return fmt.Errorf("two materials are skin %s; remove %s", skin, doc.Materials[material].Name)
		}
		written[skin] = true
		if err := writeSkin(w, model+"_"+skin, material); err != nil {
			return err
		}
		w.Progress.Report(float32(i+1) / float32(len(skins)))
	}
	w.Note("Put these files beside %s. They carry colour, team masks and glow.", model)
	return nil
}

// modelName keeps the model's own file name, by which the engine looks for its skins.
func modelName(doc *stack.Document) string {
	name := filepath.Base(doc.Origin)
	if end := strings.LastIndex(strings.ToLower(name), ".mdl"); end > 0 && end < len(name)-3 {
		return name[:end+len(".mdl")]
	}
	return export.Names{}.Take(doc.Name) + ".mdl"
}

// writeSkin pads nothing, since the files must match the model's own skin texel for texel.
func writeSkin(w *export.Writer, stem string, material int) error {
	id := stack.MaterialID(material)
	size := w.Size(id, materials.AlbedoMap)
	texels := func(t materials.Texture) *textures.Bytes {
		return mips.Resize(w.Of(id)[t].Join(), size.Width, size.Height, t.MipRules(), w.Wrap(id))
	}
	skin := seenColors(texels(materials.AlbedoMap), texels(materials.OpticsMap))
	colormap := texels(materials.ColorMap)
	shirt, pants := splitTeams(skin, colormap)
	files := map[string]*textures.Bytes{
		"": skin, mdl.ColormapSuffix: colormap,
		mdl.ShirtSuffix: shirt, mdl.PantsSuffix: pants, mdl.GlowSuffix: glowOnSkin(w, material, size),
	}
	for suffix, picture := range files {
		var err error
		name := stem + suffix + ".tga"
		isOverlay := suffix != "" && suffix != mdl.ColormapSuffix
		if isOverlay && isBlack(picture) {
			err = w.OmitFile(name)
		} else {
			err = w.WriteFile(name, func(to io.Writer) error { return imagefile.EncodeTGA(to, picture) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isBlack(b *textures.Bytes) bool { return metalrough.IsFlat(b) && [3]uint8(b.Pix) == [3]uint8{} }

// splitTeams makes the grey pictures that DarkPlaces and FTE tint and add to a skin, and removes their areas from it.
func splitTeams(skin, colormap *textures.Bytes) (shirt, pants *textures.Bytes) {
	shirt = textures.Solid(skin.Width, skin.Height, [4]uint8{3: 255})
	pants = textures.Solid(skin.Width, skin.Height, [4]uint8{3: 255})
	for at := 0; at < len(skin.Pix); at += 4 {
		masks := colormap.Pix[at:]
		for c := range 3 {
			skin.Pix[at+c] = uint8((int(skin.Pix[at+c])*int(masks[0]) + 127) / 255)
			shirt.Pix[at+c] = masks[1]
			pants.Pix[at+c] = masks[2]
		}
	}
	return shirt, pants
}

// seenColors darkens an albedo as its coat would, in place, for an engine that has no coat.
func seenColors(albedo, optics *textures.Bytes) *textures.Bytes {
	textures.Parallel(albedo.Height, func(y int) {
		coats := make([]textures.Color, albedo.Width)
		optics.ReadRow(coats, 0, y)
		for x := range coats {
			mspec, purity, gloss := coats[x][0], coats[x][1], coats[x][2]
			trapped := materials.Trapped(purity, gloss)
			color := albedo.At(x, y)[:3]
			for c, stored := range color {
				color[c] = textures.SRGBByte(materials.SeenOfAlbedo(textures.LinearOfByte[stored], mspec, trapped))
			}
		}
	})
	return albedo
}

// glowOnSkin takes emission back from the object UVs.
func glowOnSkin(w *export.Writer, material int, size textures.Grid) *textures.Bytes {
	doc := w.Document
	parts := doc.PartsOf(stack.MaterialID(material))
	objectOf := func(part int32) stack.SheetID { return doc.Parts[part].Sheet(materials.ObjectUV) }
	if parts == nil {
		parts = raster.AllParts(doc.Model)
		objectOf = func(int32) stack.SheetID { return doc.ObjectOfSkin(material) }
	}
	layout := raster.New(doc.Model, parts, int(materials.MaterialUV), size.Width, size.Height)
	readers := map[stack.SheetID]*raster.Reader{}
	for _, part := range parts {
		if id := objectOf(int32(part)); readers[id] == nil {
			light := []*textures.Bytes{w.Of(id)[materials.LightMap].Join()}
			readers[id] = &raster.Reader{Chain: light, Model: doc.Model, Set: int(materials.ObjectUV), Place: mgl32.Ident3(), Into: layout}
		}
	}
	return layout.Draw(w.Context, func(run *raster.Run) {
		readers[objectOf(run.Points[0].Part)].Read(run)
		for i := range run.Colors {
			run.Colors[i][3] = 0
		}
	})
}
