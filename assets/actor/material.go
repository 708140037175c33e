package actor

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/textures"
)

// The switches of a material that change what its textures mean.
const (
	playerColor = "USE_PLAYERCOLOR"
	objectColor = "USE_OBJECTCOLOR"
	transparent = "USE_TRANSPARENT"
	selfLit     = "USE_SELF_LIGHT"
	parallax    = "USE_PARALLAX"
)

// switches reads a material. A mod seldom holds the game's own, but their names tell the same.
func (r *reader) switches(name string) map[string]bool {
	var material struct {
		Defines []struct {
			Name string `xml:"name,attr"`
		} `xml:"define"`
	}
	if _, data, err := r.read("materials", name, ""); err == nil && assets.ParseXML(data, &material) == nil {
		on := map[string]bool{}
		for _, define := range material.Defines {
			on[define.Name] = true
		}
		return on
	}
	says := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(name), word) })
	}
	return map[string]bool{
		playerColor: says("player"),
		objectColor: says("objectcolor"),
		selfLit:     says("glow", "selflight"),
		parallax:    says("parallax"),
		transparent: says("trans", "blend", "glow") && !says("no_trans", "player"),
	}
}

// texture returns the last texture of a name, or no image.
func (r *reader) texture(merged variant, name, component string) assets.Input {
	in := assets.Constant(1)
	for _, texture := range slices.Backward(merged.Textures) {
		if !strings.EqualFold(texture.Name, name) {
			continue
		}
		loose, packed, err := r.find("textures/skins", texture.File, ".cached.dds")
		switch {
		case err != nil:
			r.scene.LeaveOut("A texture was left out: %v.", err)
		case packed != nil:
			in.Image = &assets.Image{Name: path.Clean(texture.File), Data: packed}
			in.Component = component
		default:
			in.Image = assets.ImageAt(loose)
			in.Component = component
		}
		break
	}
	return in
}

func alphaOf(in assets.Input) assets.Input {
	in.Component = "a"
	return in
}

func (r *reader) readMaterial(name string, merged variant, material string) assets.SourceMaterial {
	s := assets.NewSourceMaterial(name)
	on := r.switches(material)
	s.Workflow = assets.DiffuseSpecular
	s.GreenDown = true
	s.Color = r.texture(merged, "baseTex", "")
	s.Specular = r.texture(merged, "specTex", "")
	s.Normal = r.texture(merged, "normTex", "")
	s.Occlusion = r.texture(merged, "aoTex", "r")
	switch {
	case s.Color.Image == nil:
		s.Color = assets.Constant(0.5)
	case on[playerColor]:
		s.Team = alphaOf(s.Color)
	case on[objectColor]:
		s.Team = alphaOf(s.Color)
		r.setObjectColor(merged.Color)
	case on[transparent]:
		s.Opacity = alphaOf(s.Color)
	}
	if s.Specular.Image == nil {
		s.Specular = assets.Input{}
	} else if on[selfLit] {
		s.Unlit = alphaOf(s.Specular)
	}
	if on[parallax] && s.Normal.Image != nil {
		s.Height = alphaOf(s.Normal)
	}
	return s
}

// setObjectColor shows a variant's own colour, such as that of hair, as the team colour.
func (r *reader) setObjectColor(text string) {
	var stored [3]uint8
	if _, err := fmt.Sscan(text, &stored[0], &stored[1], &stored[2]); err == nil && len(r.scene.Materials) == 0 {
		color := mgl32.Vec3{textures.LinearOfByte[stored[0]], textures.LinearOfByte[stored[1]], textures.LinearOfByte[stored[2]]}
		r.scene.TeamColors = &[2]mgl32.Vec3{color, color}
	}
}
