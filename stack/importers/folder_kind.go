package importers

import "os"

// HoldsTextureSet reports whether Open would take a path for a folder of loose textures.
func HoldsTextureSet(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() && !isStack(path) && modelIn(path) == ""
}
