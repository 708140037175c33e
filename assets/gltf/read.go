package gltf

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"patina/assets"
	"patina/textures/userfile"
)

// ErrCompressed refuses geometry that needs a decoder which Patina lacks.
var ErrCompressed = errors.New("its geometry is compressed")

// The GLB container.
const (
	glbMagic    = "glTF"
	glbHeader   = 12
	chunkHeader = 8
	chunkJSON   = "JSON"
	chunkBinary = "BIN\x00"
)

type reader struct {
	Document
	dir     string
	binary  []byte
	buffers map[int][]byte
	images  map[int]*assets.Image
	// sets holds, for each material, the file's UV sets that become the material and object sets.
	sets  [][2]int
	scene assets.Scene
}

// Read reads the default scene of a glTF or GLB file that lies in dir.
func Read(data []byte, dir string) (*assets.Scene, error) {
	r := &reader{dir: dir, buffers: map[int][]byte{}, images: map[int]*assets.Image{}}
	if err := r.parse(data); err != nil {
		return nil, err
	}
	r.readMaterials()
	if err := r.readNodes(); err != nil {
		return nil, err
	}
	return r.scene.Checked()
}

func (r *reader) parse(data []byte) (err error) {
	if bytes.HasPrefix(data, []byte(glbMagic)) {
		if data, r.binary, err = splitGLB(data); err != nil {
			return err
		}
	}
	if err := json.Unmarshal(userfile.Text(bytes.TrimRight(data, "\x00")), &r.Document); err != nil {
		return fmt.Errorf("it is not glTF 2.0: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if !strings.HasPrefix(r.Asset.Version, "2") {
		return fmt.Errorf("it is not glTF 2.0: its version is %q", r.Asset.Version)
	}
	for _, name := range r.ExtensionsRequired {
		if strings.HasSuffix(name, "_compression") {
			return fmt.Errorf("%w with %q", ErrCompressed, name)
		}
	}
	return nil
}

func splitGLB(data []byte) (text, bin []byte, err error) {
	if len(data) < glbHeader+chunkHeader {
		return nil, nil, assets.ErrCutShort
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("it is GLB version %d, and Patina reads version 2", version)
	}
	for rest := data[glbHeader:]; len(rest) >= chunkHeader && bin == nil; {
		end := chunkHeader + int(binary.LittleEndian.Uint32(rest))
		if end > len(rest) {
			return nil, nil, assets.ErrCutShort
		}
		switch string(rest[4:chunkHeader]) {
		case chunkJSON:
			text = rest[chunkHeader:end]
		case chunkBinary:
			bin = rest[chunkHeader:end]
		}
		rest = rest[end:]
	}
	return text, bin, nil
}

// item follows an index that the file gives.
func item[T any](list []T, index int, kind string) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("it names %s %d, but has only %d", kind, index, len(list))
	}
	return &list[index], nil
}

func (r *reader) buffer(index int) ([]byte, error) {
	if data, ok := r.buffers[index]; ok {
		return data, nil
	}
	buffer, err := item(r.Buffers, index, "buffer")
	if err != nil {
		return nil, err
	}
	data := r.binary
	if strings.HasPrefix(buffer.URI, "data:") {
		data, err = decodeDataURI(buffer.URI)
	} else if buffer.URI != "" {
		path := r.locate(buffer.URI)
		r.scene.Files = append(r.scene.Files, path)
		if data, err = userfile.Read(path); err != nil {
			err = fmt.Errorf("it needs %q: %w", filepath.Base(path), err)
		}
	}
	r.buffers[index] = data
	return data, err
}

func (r *reader) view(index int) (data []byte, stride int, err error) {
	view, err := item(r.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	if data, err = r.buffer(view.Buffer); err != nil {
		return nil, 0, err
	}
	end := int(view.ByteOffset) + int(view.ByteLength)
	if end > len(data) {
		return nil, 0, fmt.Errorf("buffer view %d runs past its data: %w", index, assets.ErrCutShort)
	}
	return data[view.ByteOffset:end], int(view.ByteStride), nil
}

// locate finds a file by its URI. Some exporters leave a percent sign unescaped.
func (r *reader) locate(uri string) string {
	unescaped, _ := url.PathUnescape(uri)
	return assets.Locate(r.dir, cmp.Or(unescaped, uri))
}

func decodeDataURI(uri string) ([]byte, error) {
	_, text, _ := strings.Cut(uri, ",")
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return nil, fmt.Errorf("its embedded data is damaged: %w", err)
	}
	return data, nil
}
