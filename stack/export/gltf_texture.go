package export

import (
	"bytes"
	"crypto/sha256"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/gltf"
	"patina/materials"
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
	return placement{materials.MaterialUV, tiling, p.wrap(materialID(material))}
}

// textureKey goes by contents, since conditions often leave a map as it was.
type textureKey struct {
	texels [sha256.Size]byte
	width  int
	wrap   [2]bool
}

// texture refers to a map, and stores it unless the file has its like.
func (g *glb) texture(b *textures.Bytes, on placement) *gltf.TextureInfo {
	key := textureKey{sha256.Sum256(b.Pix), b.Width, on.wrap}
	index, found := g.added[key]
	if !found {
		var file bytes.Buffer
		_ = imagefile.EncodePNG(&file, b) // writing to memory cannot fail
		modes := map[bool]int{false: gltf.ClampToEdge}
		index = g.file.AddTexture("", "image/png", file.Bytes(), gltf.Sampler{WrapS: modes[on.wrap[0]], WrapT: modes[on.wrap[1]]})
		g.added[key] = index
	}
	info := &gltf.TextureInfo{Index: index, TexCoord: int(on.set)}
	if t := on.tiling; !isIdentity(t) {
		info.Extensions.Transform = &gltf.TextureTransform{Offset: t.Offset, Rotation: mgl32.DegToRad(t.Rotation), Scale: new(t.Scale())}
		g.file.Use("KHR_texture_transform")
	}
	return info
}

// objectMaps are the maps of an object that are the same in every condition.
type objectMaps struct{ normal, occlusion, emission *textures.Bytes }

func (o *oven) objectMaps() objectMaps {
	opaque := func(from *textures.Bytes, components ...int) *textures.Bytes {
		b := textures.Solid(from.Width, from.Height, [4]uint8{3: 255})
		for to, component := range components {
			for i := 0; i < len(b.Pix); i += 4 {
				b.Pix[i+to] = from.Pix[i+component]
			}
		}
		return b
	}
	return objectMaps{opaque(o.forms, 0, 1, 2), opaque(o.light, 3, 3, 3), opaque(o.light, 0, 1, 2)}
}
