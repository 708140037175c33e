package dds

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"patina/textures"
	"patina/textures/dxt"
)

// pillow returns a function that decodes a file's top level to RGBA.
func pillow(t *testing.T) func(file []byte) []byte {
	const script = `import io, sys; from PIL import Image
sys.stdout.buffer.write(Image.open(io.BytesIO(sys.stdin.buffer.read())).convert("RGBA").tobytes())`
	for _, python := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(python, "-c", "import PIL").Run() != nil {
			continue
		}
		return func(file []byte) []byte {
			cmd := exec.Command(python, "-c", script)
			cmd.Stdin = bytes.NewReader(file)
			cmd.Stderr = os.Stderr
			pix, err := cmd.Output()
			if err != nil {
				t.Fatal(err)
			}
			return pix
		}
	}
	t.Skip("Pillow is not installed")
	return nil
}

func agreesWith(t *testing.T, decode func([]byte) []byte, name string, file []byte) {
	t.Helper()
	if !bytes.Equal(parsed(t, file).Image(0, 0).(*textures.Bytes).Pix, decode(file)) {
		t.Errorf("Pillow reads %s differently", name)
	}
}

func TestPillowReadsOurFilesAsWeDo(t *testing.T) {
	decode := pillow(t)
	img := noise(37, 22)
	agreesWith(t, decode, "rgba", written(t, Uncompressed([]*textures.Bytes{img})))
	for f := dxt.DXT1; f <= dxt.BC7; f++ {
		agreesWith(t, decode, f.String(), written(t, compressed(t, img, f)))
	}
}

// Random bytes reach every mode and partition, which no encoder's output does.
func TestPillowReadsRandomBlocksAsWeDo(t *testing.T) {
	decode := pillow(t)
	blocks := noise(256, 256).Pix
	for i := 0; i < len(blocks); i += 16 {
		mode := i / 16 % 8
		blocks[i] = (blocks[i] | 1) << mode
	}
	agreesWith(t, decode, "BC7", handMade(512, 512, pixelFormat{}, 98, blocks))
	for _, code := range []string{"DXT1", "DXT3", "DXT5", "ATI1", "ATI2"} {
		agreesWith(t, decode, code, handMade(64, 64, pixelFormat{Flags: pixelsFourCC, FourCC: [4]byte([]byte(code))}, 0, noise(32, 32).Pix))
	}
}

func TestPillowReadsRealFilesAsWeDo(t *testing.T) {
	root := os.Getenv("PATINA_CORPUS")
	if root == "" {
		t.Skip("PATINA_CORPUS is not set")
	}
	decode := pillow(t)
	paths, err := filepath.Glob(filepath.Join(root, "files", "images", "dds", "*.dds"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("there are no DDS files in %s", root)
	}
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		agreesWith(t, decode, filepath.Base(path), file)
	}
}
