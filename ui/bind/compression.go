package bind

import "patina/ui/kit"

// Compression is the choice of block formats, which the Export dialog and the as-shipped view share.
func Compression(f *kit.Form, bc7 *bool) {
	const tip = "DXT loads everywhere. BC7 is far closer in the same room, and needs Direct3D 11, Vulkan or OpenGL 4.2."
	kit.Choose(f, "Compression", tip, []bool{false, true}, compressionName, bc7)
}

func compressionName(bc7 bool) string {
	if bc7 {
		return "BC7"
	}
	return "DXT"
}
