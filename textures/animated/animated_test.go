package animated

import (
	"bytes"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"patina/textures"
)

// ramps are frames of smooth colour, each with a clear corner.
func ramps() (frames []Frame) {
	for n := range 3 {
		img := textures.New[uint8](64, 48)
		for i := 1; i < 64*48; i++ {
			*img.At(i%64, i/64) = [4]uint8{uint8(i % 64 * 2), uint8(i / 64 * 2), uint8(100 * n), 255}
		}
		frames = append(frames, Frame{img, time.Duration(40+10*n) * time.Millisecond})
	}
	return frames
}

func TestPillowReadsEveryFrameOfAPNG(t *testing.T) {
	const python = "/usr/bin/python3"
	if exec.CommandContext(t.Context(), python, "-c", "import PIL").Run() != nil {
		t.Skip("Pillow is not installed")
	}
	var file, want bytes.Buffer
	if err := EncodePNG(&file, ramps()); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "ramps.png")
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, frame := range ramps() {
		want.WriteByte(byte(frame.Delay.Milliseconds()))
		want.Write(frame.Image.Pix)
	}
	const dump = `import sys, PIL.Image, PIL.ImageSequence
for frame in PIL.ImageSequence.Iterator(PIL.Image.open(sys.argv[1])):
    sys.stdout.buffer.write(bytes([int(frame.info["duration"])]) + frame.tobytes())`
	got, err := exec.CommandContext(t.Context(), python, "-c", dump, path).Output()
	if err != nil || !bytes.Equal(got, want.Bytes()) {
		t.Errorf("Pillow read %d bytes of other frames or delays, want %d: %v", len(got), want.Len(), err)
	}
}

func TestAGIFIsCloseToItsFrames(t *testing.T) {
	var file bytes.Buffer
	frames := ramps()
	if err := EncodeGIF(&file, frames); err != nil {
		t.Fatal(err)
	}
	read, err := gif.DecodeAll(&file)
	if err != nil || len(read.Image) != len(frames) || read.Delay[2] != 6 || read.LoopCount != 0 {
		t.Fatalf("the GIF is not three frames in a loop: %v", err)
	}
	for n, frame := range frames {
		var sum float32
		for i := 1; i < 64*48; i++ {
			r, g, b, _ := read.Image[n].At(i%64, i/64).RGBA()
			for c, v := range [3]uint32{r, g, b} {
				sum += textures.Abs(float32(v>>8) - float32(frame.Image.Pix[4*i+c]))
			}
		}
		_, _, _, corner := read.Image[n].At(0, 0).RGBA()
		if mean := sum / (3 * 64 * 48); mean > 3 || corner != 0 {
			t.Errorf("frame %d is off by %.1f levels, and its clear corner has an alpha of %d", n, mean, corner)
		}
	}
}
