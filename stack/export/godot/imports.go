package godot

import "fmt"

// addPicture adds the import settings of a PNG. Godot's defaults would change
// it: they fill in the colour under low alpha, which here is a channel of its
// own, and compress a picture as soon as a 3D material uses it.
func (files Files) addPicture(path string, mips bool) {
	files[path+".import"] = fmt.Sprintf(`[remap]

importer="texture"
type="CompressedTexture2D"

[params]

compress/mode=0
compress/normal_map=2
mipmaps/generate=%v
roughness/mode=1
process/fix_alpha_border=false
process/premult_alpha=false
process/normal_map_invert_y=false
process/size_limit=0
detect_3d/compress_to=0
`, mips)
}

// modelImport keeps both UV sets as they are: lightmap unwrapping would replace
// the second, and compression and simplifying would move a palette's.
const modelImport = `[remap]

importer="scene"
importer_version=1
type="PackedScene"

[params]

meshes/ensure_tangents=true
meshes/generate_lods=false
meshes/light_baking=1
meshes/force_disable_compression=true
animation/import=true
`
