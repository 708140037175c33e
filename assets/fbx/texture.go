package fbx

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"patina/assets"
	"patina/assets/fbx/record"
)

func isTexture(o *object) bool { return o.Name == "Texture" || o.Name == "LayeredTexture" }

// input follows a texture to its picture.
func (s *shading) input(texture *object) (in assets.Input, found bool) {
	if texture == nil {
		return in, false
	}
	files := filesUnder(texture)
	if len(files) == 0 {
		s.scene.LeaveOut("The texture %s is made by a shader and not from a picture, so it was left out.", texture.name)
		return in, false
	}
	file := files[0]
	in = assets.Constant(1)
	in.Image = s.image(file)
	in.Placement = s.placement(file)
	if name := file.text("UVSet"); name != "" {
		in.UVSet = max(0, slices.IndexFunc(s.user.uvs, func(set layer) bool { return set.name == name }))
	}
	if len(files) > 1 {
		s.scene.LeaveOut("The texture %s mixes several pictures, of which only %s is used.", texture.name, in.Image.Name)
	}
	return in, true
}

// filesUnder lists the textures with a picture that feed a layered texture or a shader, the lowest layer first.
func filesUnder(texture *object) (files []*object) {
	seen := map[*object]bool{texture: true}
	for pending := []*object{texture}; len(pending) > 0; pending = pending[1:] {
		if pictureName(pending[0]) != "" {
			files = append(files, pending[0])
			continue
		}
		for _, l := range pending[0].inputs {
			if isTexture(l.from) && !seen[l.from] {
				seen[l.from] = true
				pending = append(pending, l.from)
			}
		}
	}
	return files
}

// pictureName finds the file of a texture or a video, which has many places to be.
func pictureName(o *object) string {
	name := cmp.Or(o.Text("RelativeFilename"), o.Text("FileName"), o.Text("Filename"))
	for _, video := range o.attached("Video") {
		name = cmp.Or(name, video.Text("RelativeFilename"), video.Text("Filename"))
	}
	for _, r := range o.list.All() {
		if name == "" && wordOf(r.At(0).String()) == "filename" {
			name = property{r}.value(0).String()
		}
	}
	return strings.ReplaceAll(name, `\`, "/")
}

// image prefers the copy that the file holds.
func (r *reader) image(texture *object) *assets.Image {
	if r.images == nil {
		r.readEmbeddedImages()
	}
	for _, video := range texture.attached("Video") {
		if image := r.images[pictureName(video)]; image != nil {
			return image
		}
	}
	name := pictureName(texture)
	if r.images[name] == nil {
		r.images[name] = assets.ImageAt(r.locate(name, texture.Text("FileName")))
	}
	return r.images[name]
}

// locate tries the picture's full path if its relative one leads nowhere.
func (r *reader) locate(relative, full string) string {
	near := r.finder.Locate(r.dir, relative)
	if _, exists := r.finder.AnyCase(near); !exists && full != "" {
		if far, exists := r.finder.AnyCase(r.finder.Locate(r.dir, full)); exists {
			return far
		}
	}
	return near
}

// readEmbeddedImages goes by file name, since a picture that several textures use is held by only one.
func (r *reader) readEmbeddedImages() {
	r.images = map[string]*assets.Image{}
	taken := map[string]bool{}
	for _, video := range r.all("Video") {
		name := pictureName(video)
		data := video.Child("Content").Blob()
		if len(data) == 0 || r.images[name] != nil {
			continue
		}
		image := &assets.Image{Name: strings.ToValidUTF8(path.Base(cmp.Or(name, video.name)), "_"), Data: data}
		// Reloading matches pictures by name, so no two may share one.
		if taken[image.Name] {
			image.Name = fmt.Sprint(len(r.images)+1, " ", image.Name)
		}
		taken[image.Name] = true
		r.images[name] = image
	}
}

func (r *reader) placement(texture *object) assets.Placement {
	scale := texture.vector("Scaling", 1)
	offset := texture.vector("Translation", 0)
	degrees := texture.vector("Rotation", 0)[2]
	if strings.HasPrefix(r.creator(), "Blender") && scale[0]*scale[1] != 0 {
		scale = mgl64.Vec3{1 / scale[0], 1 / scale[1]}
	}
	// V runs up in the file and down here, so our origin is the file's (0, 1).
	sin, cos := math.Sincos(mgl64.DegToRad(degrees))
	placement := assets.Placement{
		Repeat:  [2]float32{float32(scale[0]), float32(scale[1])},
		Degrees: float32(degrees),
		Offset:  [2]float32{float32(offset[0] - sin*scale[1]), float32(1 - offset[1] - cos*scale[1])},
	}
	if sum := float64(placement.Repeat[0] + placement.Repeat[1] + placement.Offset[0] + placement.Offset[1]); math.IsNaN(sum - sum) {
		placement = assets.Placement{}
	}
	for axis, name := range []string{"WrapModeU", "WrapModeV"} {
		if texture.number(name, 0) != 0 {
			placement.Wrap[axis] = assets.Clamp
		}
	}
	return placement
}

// textureChannel returns the property that an FBX 6 layer such as "LayerElementEmissive_Textures" gives textures to.
func textureChannel(element *record.Record) (property string, isTextures bool) {
	if element.Name == "LayerElementTexture" {
		return "Diffuse", true
	}
	property, isTextures = strings.CutSuffix(strings.TrimPrefix(element.Name, "LayerElement"), "Textures")
	return strings.TrimSuffix(property, "_"), isTextures
}

// findLayerTextures reads FBX 6, which links textures to the node and picks among them for each face.
func (s *shading) findLayerTextures() {
	textures := s.user.node.attached("Texture")
	if len(textures) == 0 {
		return
	}
	face := int(s.user.faces[0])
	for _, element := range s.user.node.shape.All() {
		property, isTextures := textureChannel(element)
		var picks layer
		if !isTextures || s.maps[property] != nil || picks.read(element, "", "TextureId", 0) != nil || len(picks.indices) == 0 {
			continue
		}
		if pick := picks.whole(new(s.user.place(face, s.user.starts[face]))); pick >= 0 && int(pick) < len(textures) {
			s.maps[property] = textures[pick]
		}
	}
}
