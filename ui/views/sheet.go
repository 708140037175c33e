package views

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"strings"

	"gioui.org/unit"

	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/ui/thumbnail"
)

// drawSheet puts the 2D view's controls above it, and its legend and read-out below.
func (v *views) drawSheet(c shell.Canvas) {
	model, pane := c.Panes()
	texels := c.Scene.SheetTexture()
	if pane.Rect.Empty() || texels == nil || c.Scene.View.IsOverlay() {
		return
	}
	if !model.Rect.Empty() {
		edge := pane
		edge.Left(2).Fill(kit.Backdrop)
	}
	pane = pane.Inset(2*kit.Gap, 2*kit.Gap)
	top := pane.Top(kit.Bar)
	v.drawSheetBar(card(top.Right(288), "2D controls"), texels)

	texture := c.Scene.Sheet.Texture
	foot := pane.Bottom(unit.Dp(len(texture.Channels())+1)*20 + 2*kit.Gap)
	legend := card(foot.Right(268), "Legend")
	at, texel, found := v.texelUnder(c, texels)
	place := "Point at the texture to read a texel"
	if found {
		place = fmt.Sprintf("Texel %d, %d", at.X, at.Y)
	}
	legend.Top(20).Inset(kit.Gap, 0).Text(kit.Caption.In(kit.InkFaint), place)
	for _, channel := range texture.Channels() {
		v.drawLegendRow(legend.Top(20), channel, texel, found)
	}
}

func card(b kit.Box, name string) kit.Box {
	b.Round(kit.Panel)
	b.Shield(name)
	return b.Inset(kit.Gap, kit.Gap)
}

func (v *views) drawSheetBar(bar kit.Box, texels *textures.Tiled) {
	sheet := &v.View.State.Sheet
	if bar.ButtonRight(kit.Button{Label: "UV", Tip: "Draws the edges of the parts that use this texture.", Flat: true, On: sheet.UVs}) {
		sheet.UVs = !sheet.UVs
	}
	var names []string
	for t := range materials.TextureCount {
		names = append(names, kit.Sentence(t.String()))
	}
	if chosen := int(sheet.Texture); bar.Left(92).Dropdown("Texture", "", names, &chosen) {
		sheet.Texture = materials.Texture(chosen)
		sheet.First, sheet.Count = 0, 0
	}
	bar.Left(kit.Gap)
	levels := make([]string, mips.Count(texels.Width, texels.Height))
	for i := range levels {
		levels[i] = fmt.Sprintf("Mip %d: %d×%d", i, max(texels.Width>>i, 1), max(texels.Height>>i, 1))
	}
	chosen := min(sheet.Mip, len(levels)-1)
	if bar.Dropdown("Mip level", "The smaller copies that a game draws at a distance.", levels, &chosen) {
		sheet.Mip = chosen
	}
}

var componentColors = map[string]color.NRGBA{
	"R": {0xf0, 0x71, 0x66, 0xff}, "G": {0x7b, 0xd0, 0x72, 0xff}, "B": {0x6f, 0xa8, 0xf5, 0xff},
}

// drawLegendRow says what some components hold. A click shows them alone.
func (v *views) drawLegendRow(row kit.Box, c materials.Channel, texel [4]uint8, found bool) {
	info := c.Info()
	sheet := &v.View.State.Sheet
	alone := sheet.First == info.First && sheet.Count == info.Stored
	if row.Item(thumbnail.Letters(c)+" is "+info.Label, info.Tip, alone).Clicked {
		sheet.First, sheet.Count = info.First, info.Stored
		if alone {
			sheet.First, sheet.Count = 0, 0
		}
	}
	row = row.Inset(kit.Gap, 0)
	style := kit.Overline.In(kit.InkDim)
	if tint, ok := componentColors[thumbnail.Letters(c)]; ok {
		style = style.In(tint)
	}
	row.Left(28).Text(style, thumbnail.Letters(c))
	row.Text(kit.Body, info.Label)
	if found {
		values := strings.Trim(fmt.Sprintf("%d", texel[info.First:info.First+info.Stored]), "[]")
		row.Right(max(row.Measure(kit.Body, values), 28)).Text(kit.Body.End(), values)
		row.Text(kit.Caption.End(), c.Meaning(info.Load(texel)[0]))
	}
}

// mipLevel is the one level that the read-out has asked for.
type mipLevel struct {
	of      *textures.Tiled
	texture materials.Texture
	level   int
}

func makeMip(_ context.Context, m mipLevel, _ stack.Progress) (*textures.Bytes, error) {
	return mips.Chain(m.of.Join(), m.texture.MipRules())[m.level], nil
}

func (v *views) texelUnder(c shell.Canvas, texels *textures.Tiled) (at image.Point, texel [4]uint8, found bool) {
	_, pane := c.Panes()
	uv := c.Scene.SheetUV(c.Pixel(c.Input.At))
	if !c.Input.Hovered || !c.Input.At.Round().In(pane.Rect) || min(uv[0], uv[1]) < 0 || max(uv[0], uv[1]) >= 1 {
		return at, texel, false
	}
	level := min(c.Scene.Sheet.Mip, mips.Count(texels.Width, texels.Height)-1)
	at = image.Pt(int(uv[0]*float32(max(texels.Width>>level, 1))), int(uv[1]*float32(max(texels.Height>>level, 1))))
	if level == 0 {
		return at, texels.At(at.X, at.Y), true
	}
	mip, ready := v.mip.Get(mipLevel{texels, c.Scene.Sheet.Texture, level})
	if !ready {
		return at, texel, false
	}
	return at, *mip.At(at.X, at.Y), true
}
