package gltf

import (
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// materialList holds the materials as they are written. One that serves parts
// whose UV sets have different numbers is there once for each.
type materialList struct {
	writer   *Writer
	written  []object
	numbers  map[materialKey]int
	claimed  map[int]bool
	textures []textureKey
	err      error
}

type materialKey struct {
	material int
	sets     [2]uvSet
}

type textureKey struct {
	image   int
	sampler Sampler
}

func (w *Writer) addMaterials(b *builder) error {
	list := &materialList{writer: w, numbers: map[materialKey]int{}, claimed: map[int]bool{}}
	for i, texture := range w.textures {
		list.textures = append(list.textures, textureKey{i, texture.sampler})
	}
	for _, m := range w.Materials {
		list.written = append(list.written, list.convert(m))
	}
	for i, part := range b.parts {
		list.bind(part, &w.primitives[i])
	}
	for _, h := range b.heirs {
		if part := b.parts[h.part]; hasSets(h.primitive, part.sets) {
			list.bind(writtenPart{h.primitive, part.sets}, &w.primitives[h.part])
		}
	}
	setList(b.root, "materials", list.written)
	if w.Variants != nil {
		setExtension(b.root, variantsExtension, object{"variants": w.Variants})
		w.Use(variantsExtension)
	}
	list.addTextures(b.rawFile)
	return list.err
}

func hasSets(primitive object, sets [2]uvSet) bool {
	return child(primitive, "attributes")[texCoord(max(sets[0].number, sets[1].number))] != nil
}

func (l *materialList) convert(m Material) object {
	o, err := objectOf(m)
	if err != nil {
		l.err = err
	}
	return o
}

func (l *materialList) bind(part writtenPart, choice *Primitive) {
	if choice.Material != nil {
		part.primitive["material"] = l.numberOf(*choice.Material, part.sets)
	}
	mappings := slices.Clone(choice.Extensions.Variants.Mappings)
	for i := range mappings {
		mappings[i].Material = l.numberOf(mappings[i].Material, part.sets)
	}
	if mappings != nil {
		setExtension(part.primitive, variantsExtension, object{"mappings": mappings})
	}
}

// numberOf returns a material whose textures lie on some sets. The first to ask for one gets its own number.
func (l *materialList) numberOf(material int, sets [2]uvSet) int {
	key := materialKey{material, sets}
	if number, ok := l.numbers[key]; ok {
		return number
	}
	o := l.convert(l.writer.Materials[material])
	number := material
	if !l.moveTextures(o, sets) {
		return number // with no textures it suits any
	}
	if l.claimed[material] {
		number = len(l.written)
		l.written = append(l.written, nil)
	}
	l.claimed[material] = true
	l.written[number] = o
	l.numbers[key] = number
	return number
}

// moveTextures points every texture under an object at the written UV sets, and reports whether there is any.
func (l *materialList) moveTextures(o object, sets [2]uvSet) (found bool) {
	if o["index"] == nil {
		for _, key := range slices.Sorted(maps.Keys(o)) {
			if below := child(o, key); below != nil && l.moveTextures(below, sets) {
				found = true
			}
		}
		return found
	}
	set := sets[max(indexAt(o, "texCoord"), 0)]
	o["texCoord"] = set.number
	if set.number == 0 {
		delete(o, "texCoord")
	}
	if set.shift == (mgl32.Vec2{}) {
		return true
	}
	if transform := child(o, "extensions", "KHR_texture_transform"); transform != nil {
		transform["offset"] = l.offsetUndoing(transform, set.shift)
	} else {
		o["index"] = l.repeating(indexAt(o, "index"))
	}
	return true
}

// offsetUndoing returns the offset with which a transform gives shifted UVs what it gave the others.
func (l *materialList) offsetUndoing(transform object, shift mgl32.Vec2) [2]float32 {
	var t TextureTransform
	if err := reinterpret(transform, &t); err != nil {
		l.err = err
	}
	scale := or(t.Scale, [2]float32{1, 1})
	u, v := shift[0]*scale[0], shift[1]*scale[1]
	sin, cos := math.Sincos(float64(t.Rotation))
	return [2]float32{t.Offset[0] - float32(cos)*u - float32(sin)*v, t.Offset[1] + float32(sin)*u - float32(cos)*v}
}

// repeating returns a texture of the same image that repeats.
func (l *materialList) repeating(texture int) int {
	key := textureKey{image: l.textures[texture].image}
	if !slices.Contains(l.textures, key) {
		l.textures = append(l.textures, key)
	}
	return slices.Index(l.textures, key)
}

func (l *materialList) addTextures(f *rawFile) {
	var images []object
	for _, stored := range l.writer.textures {
		image := object{"mimeType": stored.mimeType, "bufferView": f.addView(rawView{data: stored.file})}
		if stored.name != "" {
			image["name"] = stored.name
		}
		images = append(images, image)
	}
	var samplers []Sampler
	var textures []Texture
	for _, key := range l.textures {
		if !slices.Contains(samplers, key.sampler) {
			samplers = append(samplers, key.sampler)
		}
		textures = append(textures, Texture{Source: new(key.image), Sampler: new(slices.Index(samplers, key.sampler))})
	}
	setList(f.root, "images", images)
	setList(f.root, "samplers", samplers)
	setList(f.root, "textures", textures)
}
