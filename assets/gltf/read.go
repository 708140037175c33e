package gltf

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"

	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"patina/assets"
	"patina/textures/userfile"
)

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
	dir    string
	finder assets.Finder
	// text and binary are the file's two chunks.
	text, binary []byte
	buffers      map[int][]byte
	// decoded holds the buffer views that were compressed.
	decoded map[int][]byte
	images  map[int]*assets.Image
	// sets holds, for each material, the file's UV sets that become the material and object sets.
	sets  [][2]int
	scene assets.Scene
}

func newReader(dir string) *reader {
	return &reader{dir: dir, buffers: map[int][]byte{}, decoded: map[int][]byte{}, images: map[int]*assets.Image{}}
}

// Read reads the default scene of a glTF or GLB file that lies in dir.
func Read(data []byte, dir string) (*assets.Scene, error) {
	r := newReader(dir)
	if err := r.parse(data); err != nil {
		return nil, err
	}
	r.readMaterials()
	r.noteUnreadLooks()
	if err := r.readNodes(); err != nil {
		return nil, err
	}
	if r.dropBadNumbers() {
		r.scene.LeaveOut(assets.BadNumbers)
	}
	var err error
	if r.scene.Source, err = r.source(); err != nil {
		r.scene.LeaveOut("Exports will have its shape and hierarchy, but no skins or animations: %v.", err)
	}
	return r.scene.Checked()
}

func (r *reader) parse(data []byte) (err error) {
	if bytes.HasPrefix(data, []byte(glbMagic)) {
		if data, r.binary, err = splitGLB(data); err != nil {
			return err
		}
	}
	r.text = userfile.Text(bytes.TrimRight(data, "\x00"))
	if err := json.Unmarshal(r.text, &r.Document); err != nil {
		return fmt.Errorf("it is not glTF 2.0: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if !strings.HasPrefix(r.Asset.Version, "2") {
		return fmt.Errorf("it is not glTF 2.0: its version is %q", r.Asset.Version)
	}
	return checkRequired(r.ExtensionsRequired)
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
		data, err = r.readBufferFile(buffer.URI)
	}
	if err == nil {
		r.buffers[index] = data
	}
	return data, err
}

// readBufferFile keeps to the model's own folder. Raw bytes go into exports as
// they are, so a downloaded model could otherwise carry off any file.
func (r *reader) readBufferFile(uri string) ([]byte, error) {
	path := r.locate(uri)
	if !assets.LiesUnder(path, r.dir) {
		return nil, fmt.Errorf("it takes raw data from %.200q, and that may come only from the model's own folder", uri)
	}
	r.scene.Files = append(r.scene.Files, path)
	data, err := userfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("it needs %q: %w", filepath.Base(path), err)
	}
	return data, nil
}

func (r *reader) view(index int) (data []byte, stride int, err error) {
	view, err := item(r.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	packed := cmp.Or(view.Extensions.Meshopt, view.Extensions.OlderMeshopt)
	if packed == nil {
		data, err = r.bytesOf(view.Buffer, view.ByteOffset, view.ByteLength)
		return data, int(view.ByteStride), err
	}
	if r.decoded[index] == nil {
		if data, err = r.bytesOf(packed.Buffer, packed.ByteOffset, packed.ByteLength); err != nil {
			return nil, 0, err
		}
		if data, err = packed.Decode(data); err != nil {
			return nil, 0, err
		}
		r.decoded[index] = data
	}
	return r.decoded[index], int(view.ByteStride), nil
}

func (r *reader) bytesOf(buffer int, offset, length uint32) ([]byte, error) {
	data, err := r.buffer(buffer)
	if err != nil {
		return nil, err
	}
	end := int(offset) + int(length)
	if end > len(data) {
		return nil, fmt.Errorf("a buffer view runs past its data: %w", assets.ErrCutShort)
	}
	return data[offset:end], nil
}

// locate finds a file by its URI. Some exporters leave a percent sign unescaped.
func (r *reader) locate(uri string) string {
	unescaped, _ := url.PathUnescape(uri)
	return r.finder.Locate(r.dir, cmp.Or(unescaped, uri))
}

func decodeDataURI(uri string) ([]byte, error) {
	_, text, _ := strings.Cut(uri, ",")
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return nil, fmt.Errorf("its embedded data is damaged: %w", err)
	}
	return data, nil
}
