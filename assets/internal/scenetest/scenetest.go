// Package scenetest holds what the tests of every model reader share.
package scenetest

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// Fuzz feeds a reader a sound file and 1,500 damaged copies, the same on every
// run. Each must give a sound scene or an error of one line.
func Fuzz(f *testing.F, sound []byte, read func(data []byte) (*assets.Scene, error)) {
	if _, err := read(sound); err != nil {
		f.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		data := bytes.Clone(sound)
		for range 1 + random.IntN(3) {
			data = damage(data, random)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if scene, err := read(data); err == nil {
			Check(t, scene)
		} else if strings.Contains(err.Error(), "\n") {
			t.Errorf("the error has several lines: %q", err)
		}
	})
}

// damage mostly leaves a text file's syntax whole, so that reading gets past it.
func damage(data []byte, random *rand.Rand) []byte {
	if len(data) < 8 {
		return data
	}
	at := random.IntN(len(data) - 4)
	switch random.IntN(8) {
	case 0:
		return data[:at]
	case 1:
		data[at] = byte(random.Uint32())
	case 2:
		extremes := []string{"\xff\xff\xff\xff", "\xff\xff\xff\x7f", "\x00\x00\x00\x00", "\x01\x00\x00\x00"}
		copy(data[at&^3:], extremes[random.IntN(len(extremes))])
	case 3:
		return slices.Delete(data, at, at+1+random.IntN(4))
	default:
		if digit := bytes.IndexFunc(data[at:], unicode.IsDigit); digit >= 0 {
			numbers := []string{"0", "1", "2", "3", "5", "9", "-1", "255", "4000000000", "2147483647", "1e38"}
			return slices.Replace(data, at+digit, at+digit+1, []byte(numbers[random.IntN(len(numbers))])...)
		}
	}
	return data
}

// Check tests what every reader promises.
func Check(t testing.TB, scene *assets.Scene) {
	t.Helper()
	if !scene.Model().HasSoundNodes() {
		t.Fatalf("the hierarchy is broken: %v", scene.Nodes)
	}
	for _, mesh := range scene.Meshes {
		if scene.Source != nil && len(mesh.Origin.Corners) != len(mesh.Indices) {
			t.Fatalf("%q cannot be found in its file", mesh.Name)
		}
		if len(mesh.Indices)%3 != 0 || int(slices.Max(mesh.Indices)) >= len(mesh.Vertices) {
			t.Fatalf("%q has broken indices", mesh.Name)
		}
		if mesh.Colors != nil && len(mesh.Colors) != len(mesh.Indices) {
			t.Fatalf("%q has %d colours for %d corners", mesh.Name, len(mesh.Colors), len(mesh.Indices))
		}
		if mesh.Material < assets.NoMaterial || mesh.Material >= len(scene.Materials) {
			t.Fatalf("%q uses material %d of %d", mesh.Name, mesh.Material, len(scene.Materials))
		}
		for _, v := range mesh.Vertices {
			if !(mgl32.Abs(v.Normal.Len()-1) < 1e-3) {
				t.Fatalf("%q has the normal %v", mesh.Name, v.Normal)
			}
		}
	}
}

// Must fails the test unless a reader gave a sound scene.
func Must(t testing.TB) func(*assets.Scene, error) *assets.Scene {
	return func(scene *assets.Scene, err error) *assets.Scene {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		Check(t, scene)
		return scene
	}
}

// Facing is the sum of a mesh's faces, each as long as its area. It fails the
// test if a face's winding and its normals disagree.
func Facing(t testing.TB, mesh assets.Mesh) (sum mgl32.Vec3) {
	t.Helper()
	for i := range len(mesh.Indices) / 3 {
		if a, _, _ := mesh.Corners(i); mesh.Face(i).Dot(a.Normal) < 0 {
			t.Errorf("triangle %d winds against its normal %v", i, a.Normal)
		}
		sum = sum.Add(mesh.Face(i))
	}
	return sum
}

// Near fails the test unless two vectors agree.
func Near(t testing.TB, what string, got, want mgl32.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-4) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// SameFile reports whether two paths lead to one file, however the system lets them be spelt.
func SameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// Write puts a file, and its folders, under dir.
func Write(t testing.TB, dir, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}
