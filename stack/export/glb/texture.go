package glb

import (
	"bytes"
	"hash/maphash"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/gltf"
	"patina/materials"
	"patina/stack"
	"patina/stack/export/metalrough"
	"patina/textures"
	"patina/textures/imagefile"
)

// placement says how a map lies on the model.
type placement struct {
	set    materials.UVSet
	tiling materials.Transform
	wrap   [2]bool
}

func (g *glb) onMaterial(material int, tiling materials.Transform) placement {
	return placement{materials.MaterialUV, tiling, g.Wrap(stack.MaterialID(material))}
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
		sampler := gltf.Sampler{WrapS: wrapMode(on.wrap[0]), WrapT: wrapMode(on.wrap[1])}
		index = g.file.AddTexture("", "image/png", bytes.Clone(file.Bytes()), sampler)
		g.added[key] = index
	}
	info := &gltf.TextureInfo{Index: index, TexCoord: int(on.set)}
	if t := on.tiling; !t.IsIdentity() {
		info.Extensions.Transform = &gltf.TextureTransform{Offset: t.Offset, Rotation: mgl32.DegToRad(t.Rotation), Scale: new(t.Scale())}
		g.file.Use("KHR_texture_transform")
	}
	return info
}

func wrapMode(repeats bool) int {
	if repeats {
		return 0 // left out, since that is glTF's default
	}
	return gltf.ClampToEdge
}

// objectMaps are the maps of an object that are the same in every condition. Most are stored when first asked for.
type objectMaps struct {
	normal, occlusion func() *gltf.TextureInfo
	relief            func(*metalrough.Material) *gltf.TextureInfo
	emission          *textures.Bytes
}

func (g *glb) objectMaps(o *metalrough.Object) objectMaps {
	stored := func(t materials.Texture, red, green, blue int) func() *gltf.TextureInfo {
		return sync.OnceValue(func() *gltf.TextureInfo {
			return g.texture(o.Swizzled(t, red, green, blue), placement{set: materials.ObjectUV})
		})
	}
	reliefs := map[int]*gltf.TextureInfo{}
	relief := func(m *metalrough.Material) *gltf.TextureInfo {
		if reliefs[m.Index] == nil {
			texels := g.Resized(m.Index, materials.ReliefMap, g.Size(stack.MaterialID(m.Index), materials.ReliefMap))
			normals := metalrough.NormalMapOf(texels, false)
			// Given tangents, a glTF viewer does not turn slopes with their texture.
			materials.TurnSlopes(normals, m.ReliefTiling.SlopeTurn())
			reliefs[m.Index] = g.texture(normals, g.onMaterial(m.Index, m.ReliefTiling))
		}
		return reliefs[m.Index]
	}
	own := objectMaps{
		relief:    relief,
		normal:    stored(materials.FormsMap, 0, 1, 2),
		occlusion: stored(materials.LightMap, 3, 3, 3),
		emission:  textures.New[uint8](1, 1),
	}
	if g.Uses(stack.ObjectID(o.Index), materials.Emission) {
		own.emission = o.Swizzled(materials.LightMap, 0, 1, 2)
	}
	return own
}
