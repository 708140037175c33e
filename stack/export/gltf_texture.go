package export

import (
	"bytes"
	"hash/maphash"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/gltf"
	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/imagefile"
)

// placement says how a map lies on the model.
type placement struct {
	set    materials.UVSet
	tiling materials.Transform
	wrap   [2]bool
}

func (p *Plan) onMaterial(material int, tiling materials.Transform) placement {
	return placement{materials.MaterialUV, tiling, p.wrap(stack.MaterialID(material))}
}

// textureKey goes by contents, since conditions often leave a map as it was.
type textureKey struct {
	texels uint64
	width  int
	wrap   [2]bool
}

var textureSeed = maphash.MakeSeed()

// texture refers to a map, and stores it unless the file has its like.
func (g *glb) texture(b *textures.Bytes, on placement) *gltf.TextureInfo {
	key := textureKey{maphash.Bytes(textureSeed, b.Pix), b.Width, on.wrap}
	index, found := g.added[key]
	if !found {
		var file bytes.Buffer
		_ = imagefile.EncodePNG(&file, b) // writing to memory cannot fail
		modes := map[bool]int{false: gltf.ClampToEdge}
		index = g.file.AddTexture("", "image/png", bytes.Clone(file.Bytes()), gltf.Sampler{WrapS: modes[on.wrap[0]], WrapT: modes[on.wrap[1]]})
		g.added[key] = index
	}
	info := &gltf.TextureInfo{Index: index, TexCoord: int(on.set)}
	if t := on.tiling; !isIdentity(t) {
		info.Extensions.Transform = &gltf.TextureTransform{Offset: t.Offset, Rotation: mgl32.DegToRad(t.Rotation), Scale: new(t.Scale())}
		g.file.Use("KHR_texture_transform")
	}
	return info
}

// objectMaps are the maps of an object that are the same in every condition. Two are stored when first asked for.
type objectMaps struct {
	normal, occlusion func() *gltf.TextureInfo
	emission          *textures.Bytes
}

func (g *glb) objectMaps(o *oven) objectMaps {
	stored := func(t materials.Texture, red, green, blue int) func() *gltf.TextureInfo {
		return sync.OnceValue(func() *gltf.TextureInfo {
			return g.texture(o.rearranged(t, red, green, blue), placement{set: materials.ObjectUV})
		})
	}
	own := objectMaps{stored(materials.FormsMap, 0, 1, 2), stored(materials.LightMap, 3, 3, 3), textures.New[uint8](1, 1)}
	if g.uses(stack.ObjectID(o.object), materials.Emission) {
		own.emission = o.rearranged(materials.LightMap, 0, 1, 2)
	}
	return own
}
