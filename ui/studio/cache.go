package studio

import (
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"sync"

	"patina/materials/library"
	"patina/presets"
	"patina/viewport"
)

// build tells one build of Patina from another, whose shaders or patterns may differ.
var build = sync.OnceValue(func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().Unix())
})

// Cached returns a material's picture at its peak, drawing it only if the folder lacks it.
func (s *Studio) Cached(ctx context.Context, folder string, m *library.Material, side int) (image.Image, error) {
	text, err := m.Encode()
	if err != nil {
		return nil, err
	}
	digest := sha256.Sum256(append(text, build()...))
	path := filepath.Join(folder, fmt.Sprintf("%x-%d.png", digest[:12], side))
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		if picture, err := png.Decode(file); err == nil {
			return picture, nil
		}
	}
	pictures, err := s.Draw(ctx, m, side, presets.Peak)
	if err != nil {
		return nil, err
	}
	_ = viewport.SavePNG(path, pictures[0]) // without a cache it is only slower next time
	return pictures[0], nil
}
