package fbx

import (
	"slices"

	"patina/assets/fbx/record"
)

// Material is a Phong material, which is all that engines read from an FBX.
type Material struct {
	Name string
	// Color, Normal and Emission are the relative names of picture files, or empty.
	Color, Normal, Emission string
	// Cutout marks a Color whose alpha is its opacity.
	Cutout    bool
	GreenDown bool
}

// greenDownProperty is Patina's own. FBX has no way to say it.
const greenDownProperty = "NormalMapGreenDown"

func (d *document) addMaterials(list []Material) (added []*object) {
	textures := map[string]*object{}
	for _, m := range list {
		material := d.add("Material", record.ObjectName{Class: "Material", Name: m.Name}, "",
			record.New("Version", 102), record.New("ShadingModel", "Phong"), record.New("MultiLayer", 0),
			d.newProperties(m.properties()...),
		)
		use := func(file, property string) {
			if file == "" {
				return
			}
			if textures[file] == nil {
				textures[file] = d.addTexture(file)
			}
			d.connect(textures[file], material, property)
		}
		use(m.Color, "DiffuseColor")
		use(m.Normal, "NormalMap")
		use(m.Emission, "EmissiveColor")
		if m.Cutout {
			use(m.Color, "TransparentColor")
		}
		added = append(added, material)
	}
	return added
}

// properties spells out all that the template of the artist's file may have otherwise.
func (m Material) properties() []newProperty {
	glow := 0.0
	if m.Emission != "" {
		glow = 1
	}
	list := []newProperty{
		colorProperty("DiffuseColor", 1), numberProperty("DiffuseFactor", 1),
		colorProperty("EmissiveColor", glow), numberProperty("EmissiveFactor", 1),
		colorProperty("AmbientColor", 0),
		colorProperty("TransparentColor", 0), numberProperty("TransparencyFactor", 0), numberProperty("Opacity", 1),
		colorProperty("SpecularColor", 1), numberProperty("SpecularFactor", 0.25),
		numberProperty("Shininess", 25), numberProperty("ShininessExponent", 25),
		numberProperty("ReflectionFactor", 0),
		{"NormalMap", "Vector3D", "Vector", "", []any{0.0, 0.0, 0.0}},
		{"BumpFactor", "double", "Number", "", []any{1.0}},
	}
	if m.GreenDown {
		list = append(list, newProperty{greenDownProperty, "bool", "", "U", []any{1}})
	}
	return list
}

func (d *document) addTexture(file string) *object {
	videoName := record.ObjectName{Class: "Video", Name: file}
	video := d.add("Video", videoName, "Clip",
		record.New("Type", "Clip"),
		d.newProperties(newProperty{"Path", "KString", "XRefUrl", "", []any{file}}),
		record.New("UseMipMap", 0), record.New("Filename", file), record.New("RelativeFilename", file),
	)
	name := record.ObjectName{Class: "Texture", Name: file}
	texture := d.add("Texture", name, "",
		record.New("Type", "TextureVideoClip"), record.New("Version", 202), record.New("TextureName", name),
		d.newProperties(newProperty{"UseMaterial", "bool", "", "", []any{1}}),
		record.New("Media", videoName), record.New("FileName", file), record.New("RelativeFilename", file),
	)
	d.connect(video, texture, "")
	return texture
}

// setSlots says which of its node's materials each face has.
func setSlots(shape *record.Record, slots []int32, cut *cutMesh) {
	const kind = "LayerElementMaterial"
	mapping := "ByPolygon"
	slots = gather(slots, 1, cut.faces, 0)
	if slices.Max(slots) == 0 {
		mapping = "AllSame"
		slots = slots[:1]
	}
	setElements(shape, kind, []*record.Record{
		newElement(kind, "", mapping, "IndexToDirect").With(record.New("Materials", slots)),
	})
}
