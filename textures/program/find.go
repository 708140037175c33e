package program

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// find looks beside Patina, then on the PATH, then where installers put a program
// without adding it to the PATH. It returns the bare name if there is none.
func find(name string) string {
	var candidates []string
	if self, err := os.Executable(); err == nil {
		candidates = append(candidates, filepath.Join(filepath.Dir(self), name), filepath.Join(filepath.Dir(self), name, name))
	}
	candidates = append(candidates, name)
	for _, pattern := range usualPlaces(runtime.GOOS, name) {
		versions, _ := filepath.Glob(pattern)
		slices.Reverse(versions) // the latest first
		candidates = append(candidates, versions...)
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	return name
}

func usualPlaces(system, name string) []string {
	switch system {
	case "windows":
		programs := os.Getenv("ProgramFiles")
		return []string{
			filepath.Join(programs, "Blender Foundation", "Blender*", name+".exe"),
			filepath.Join(os.Getenv("ProgramFiles(x86)"), "Steam", "steamapps", "common", "Blender", name+".exe"),
			filepath.Join(programs, "Assimp", "bin", "*", name+".exe"),
		}
	case "darwin": // a program that is started from the Finder does not get the shell's PATH
		return []string{"/opt/homebrew/bin/" + name, "/usr/local/bin/" + name, "/Applications/Blender.app/Contents/MacOS/" + name}
	}
	return []string{"/snap/bin/" + name}
}

// packages gives what each kind of system calls the package of a program.
var packages = map[string]struct{ project, debian, fedora, arch, homebrew string }{
	"assimp":   {"Assimp", "assimp-utils", "assimp", "assimp", "assimp"},
	"oiiotool": {"OpenImageIO", "openimageio-tools", "OpenImageIO-utils", "openimageio", "openimageio"},
	"blender":  {"Blender", "blender", "blender", "blender", "--cask blender"},
}

// Advice says how to get a program on this system.
func Advice(name string) string {
	release, _ := os.ReadFile("/etc/os-release")
	return adviceFor(runtime.GOOS, string(release), name)
}

func adviceFor(system, release, name string) string {
	names := packages[name]
	isLike := func(distribution string) bool {
		for line := range strings.Lines(release) {
			if strings.HasPrefix(line, "ID") && strings.Contains(line, distribution) {
				return true
			}
		}
		return false
	}
	switch {
	case system == "windows" && name == "blender":
		return "install it from blender.org"
	case system == "windows":
		return "get " + names.project + ", and put " + name + ".exe and its DLLs beside patina.exe"
	case system == "darwin":
		return "install it with: brew install " + names.homebrew
	case isLike("debian") || isLike("ubuntu"):
		return "install it with: sudo apt install " + names.debian
	case isLike("fedora"):
		return "install it with: sudo dnf install " + names.fedora
	case isLike("arch"):
		return "install it with: sudo pacman -S " + names.arch
	}
	return "install " + names.project + ", or put " + name + " beside patina"
}
