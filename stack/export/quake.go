package export

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/mdl"
	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/textures/mips"
)

func init() {
	register(Target{Name: "quake", Label: "Quake skins", order: 50, write: writeQuake,
		Tip: "Each skin with its shirt and pants colormap, as TGA files that go beside the model."})
}

// writeQuake writes the files with which an engine replaces a model's skins.
func writeQuake(j *job) error {
	doc, model := j.Document, quakeModelName(j.Document)
	skins := doc.Skins()
	if skins == nil {
		for i := range doc.Materials {
			skins = append(skins, i)
		}
		j.note("This is no Quake model, so each material became a skin. They fit a %s that has its material UVs.", model)
	}
	written := map[string]bool{}
	for i, material := range skins {
		skin, ok := mdl.SkinOf(doc.Materials[material].Name)
		if !ok {
			skin = fmt.Sprint(i)
		}
		if written[skin] {
			return fmt.Errorf("two materials are called %s; rename one", doc.Materials[material].Name)
		}
		written[skin] = true
		if err := j.writeSkin(model+"_"+skin, material); err != nil {
			return err
		}
		j.progress.Report(float32(i+1) / float32(len(skins)))
	}
	j.note("Put these files beside %s. They carry colour, team masks and glow, but no optics, relief or conditions.", model)
	return nil
}

// quakeModelName keeps the model's own file name, by which the engine looks for its skins.
func quakeModelName(doc *stack.Document) string {
	name := filepath.Base(doc.Origin)
	if end := strings.LastIndex(strings.ToLower(name), ".mdl"); end > 0 && end < len(name)-3 {
		return name[:end+len(".mdl")]
	}
	return Names{}.Take(doc.Name) + ".mdl"
}

// writeSkin pads nothing, since the files must match the model's own skin texel for texel.
func (j *job) writeSkin(stem string, material int) error {
	id := stack.MaterialID(material)
	size := j.Size(id, materials.AlbedoMap)
	texels := func(t materials.Texture) *textures.Bytes {
		return mips.Resize(j.Of(id)[t].Join(), size.Width, size.Height, t.MipRules(), j.wrap(id))
	}
	files := map[string]*textures.Bytes{
		"":                 seenColors(texels(materials.AlbedoMap), texels(materials.OpticsMap)),
		mdl.ColormapSuffix: texels(materials.ColorMap),
		mdl.GlowSuffix:     j.glowOnSkin(material, size),
	}
	for suffix, picture := range files {
		if picture == nil {
			continue
		}
		if err := j.write(stem+suffix+".tga", func(w io.Writer) error { return imagefile.EncodeTGA(w, picture) }); err != nil {
			return err
		}
	}
	return nil
}

// seenColors darkens an albedo as its coat would, in place, for an engine that has no coat.
func seenColors(albedo, optics *textures.Bytes) *textures.Bytes {
	textures.Parallel(albedo.Height, func(y int) {
		coats := make([]textures.Color, albedo.Width)
		optics.ReadRow(coats, 0, y)
		for x := range coats {
			color, mspec, trapped := albedo.At(x, y)[:3], coats[x][0], materials.Trapped(coats[x][1], coats[x][2])
			for c, stored := range color {
				color[c] = textures.SRGBByte(materials.SeenOfAlbedo(textures.LinearOfByte[stored], mspec, trapped))
			}
		}
	})
	return albedo
}

// glowOnSkin takes emission back from the object UVs, or returns nil if nothing glows.
func (j *job) glowOnSkin(material int, size textures.Grid) *textures.Bytes {
	doc := j.Document
	parts := doc.PartsOf(stack.MaterialID(material))
	objectOf := func(part int32) stack.SheetID { return doc.Parts[part].Sheet(materials.ObjectUV) }
	if parts == nil {
		parts, objectOf = raster.AllParts(doc.Model), func(int32) stack.SheetID { return doc.ObjectOfSkin(material) }
	}
	layout := raster.New(doc.Model, parts, int(materials.MaterialUV), size.Width, size.Height)
	readers := map[stack.SheetID]*raster.Reader{}
	for _, part := range parts {
		if id := objectOf(int32(part)); readers[id] == nil {
			light := []*textures.Bytes{j.Of(id)[materials.LightMap].Join()}
			readers[id] = &raster.Reader{Chain: light, Model: doc.Model, Set: int(materials.ObjectUV), Place: mgl32.Ident3(), Into: layout}
		}
	}
	glow := layout.Draw(j.ctx, func(run *raster.Run) {
		readers[objectOf(run.Points[0].Part)].Read(run)
		for i := range run.Colors {
			run.Colors[i][3] = 0
		}
	})
	if isFlat(glow) && *glow.At(0, 0) == [4]uint8{} {
		return nil
	}
	return glow
}
