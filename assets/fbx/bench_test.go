package fbx

import (
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkRead reads the files that PATINA_FBX matches, such as "models/*.fbx".
func BenchmarkRead(b *testing.B) {
	paths, _ := filepath.Glob(os.Getenv("PATINA_FBX"))
	if paths == nil {
		b.Skip("PATINA_FBX matches no file")
	}
	for _, path := range paths {
		data := mustRead(b, path)
		b.Run(filepath.Base(path), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Read(data, filepath.Dir(path), ""); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
