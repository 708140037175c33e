package imagefile

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"patina/textures"
	"patina/textures/program"
)

// external reads a format through OpenImageIO's oiiotool, which also keeps its crashes out of this process.
func external(name string) format {
	return format{
		name: name,
		describe: func(data []byte) (info Info, err error) {
			err = inScratchFolder(name, data, func(tool oiiotool) error {
				spec, err := tool.spec()
				info = Info{spec.width, spec.height, name, 1}
				return err
			})
			return info, err
		},
		decode: func(data []byte) (img textures.Image, err error) {
			err = inScratchFolder(name, data, func(tool oiiotool) (err error) {
				img, err = tool.decode()
				return err
			})
			return img, err
		},
	}
}

// oiiotool runs the program on a copy of the file under a name of ours, since
// it reads braces and number signs in a name as expressions.
type oiiotool struct {
	dir, format string
	limits      program.Limits
}

func inScratchFolder(format string, data []byte, work func(oiiotool) error) error {
	dir, err := os.MkdirTemp("", "patina-image-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.WriteFile(filepath.Join(dir, "image."+format), data, 0o600); err != nil {
		return err
	}
	return work(oiiotool{dir, format, program.LimitsFor(len(data))})
}

func (t oiiotool) run(inputFlag string, actions ...string) (string, error) {
	args := slices.Concat([]string{"--no-autopremult", inputFlag, "image." + t.format}, actions)
	out, complaint, err := program.Run(context.Background(), t.limits, t.dir, "oiiotool", args...)
	kind := strings.ToUpper(t.format)
	if errors.Is(err, exec.ErrNotFound) {
		return "", fmt.Errorf("this %s needs the oiiotool program; %s", kind, program.Advice("oiiotool"))
	}
	if err != nil {
		firstLine, _, _ := strings.Cut(strings.TrimSpace(complaint+"\n"+err.Error()), "\n")
		return "", fmt.Errorf("the %s is damaged or unreadable (%s)", kind, strings.TrimSpace(firstLine))
	}
	return out, nil
}

type imageSpec struct {
	width, height, channels int
	sampleType              string
}

// spec reads only the header, from a line like "image.exr : 800 x 800, 3 channel, half openexr".
func (t oiiotool) spec() (s imageSpec, err error) {
	out, err := t.run("--info")
	if err != nil {
		return s, err
	}
	_, summary, _ := strings.Cut(out, ":")
	if _, err := fmt.Sscanf(summary, "%d x %d, %d channel, %s", &s.width, &s.height, &s.channels, &s.sampleType); err != nil {
		return s, fmt.Errorf("the %s is not a flat image", strings.ToUpper(t.format))
	}
	return s, nil
}

// channelsAsRGBA tells oiiotool which of a file's channels to read as red, green, blue and alpha.
func channelsAsRGBA(count int) string {
	switch {
	case count <= 1: // grey
		return "0,0,0,=1.0"
	case count == 2: // grey and alpha
		return "0,0,0,1"
	case count == 3:
		return "0,1,2,=1.0"
	}
	return "0,1,2,3"
}

// decode asks for an uncompressed EXR, which ends in plain rows: an 8-byte
// label, then a row of floats for each channel in alphabetical order.
func (t oiiotool) decode() (textures.Image, error) {
	s, err := t.spec()
	if err != nil {
		return nil, err
	}
	// A plain picture packs into a small file, so the limits must go by its texels too.
	const bytesPerTexel, texelsPerSecond = 64, 1 << 20
	t.limits.Memory += bytesPerTexel * s.width * s.height
	t.limits.Time += time.Duration(s.width*s.height/texelsPerSecond) * time.Second
	_, err = t.run("-i", "--ch", channelsAsRGBA(s.channels), "--chnames", "R,G,B,A", "--eraseattrib", ".*",
		"-d", "float", "--compression", "none", "--scanline", "-o", "plain.exr")
	if err != nil {
		return nil, err
	}
	plain, err := os.ReadFile(filepath.Join(t.dir, "plain.exr"))
	if err != nil {
		return nil, err
	}
	const label = 8
	stride := label + 16*s.width
	if len(plain) < stride*s.height {
		return nil, errCutShort
	}
	rows := plain[len(plain)-stride*s.height:]
	img := byRows(s.width, s.height, func(dst []float32, y int) {
		for i := range dst {
			x, alphabetical := i/4, 3-i%4
			dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(rows[y*stride+label+4*(alphabetical*s.width+x):]))
		}
	})
	switch {
	case s.sampleType == "uint8":
		return textures.Convert[uint8](img), nil
	case strings.HasPrefix(s.sampleType, "uint"):
		return textures.Convert[uint16](img), nil
	}
	return img, nil
}
