package weather

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/materials/weathering"
	"patina/textures"
)

// Matter is a substance as it occurs in a material.
type Matter struct {
	Name   string
	Marker materials.RGB
	weathering.Behaviour
	// Under is the colour under a break: Becomes, or the oxide that AgedColor chooses.
	Under materials.RGB
	// IsLayered marks a coating that lies on another layer, and so chips through to it.
	IsLayered bool
	// Revealed is how what a break shows has aged. It is the matter's own behaviour unless that is layered.
	Revealed weathering.Behaviour
}

// NewMatter is a substance with some AgedColor.
func NewMatter(s *weathering.Substance, agedColor uint8) Matter {
	return Matter{Name: s.Name, Marker: s.Marker, Behaviour: s.Behaviour, Under: s.Corroded(agedColor), Revealed: s.Behaviour}
}

// Over is a coating on a layer of another matter.
func (coating Matter) Over(below Matter) Matter {
	coating.IsLayered = true
	coating.Under = below.Under
	coating.Revealed = below.Behaviour
	coating.Bleeds = below.Bleeds
	return coating
}

// Makeup says what a material is made of, texel by texel. It never changes.
type Makeup struct {
	textures.Grid
	// Index holds each texel's place in Matters, row by row.
	Index   []uint8
	Matters []Matter
	// Place takes the material UVs to the texels.
	Place mgl32.Mat3
	Wrap  [2]bool
}

// MaxMatters is the most that one material may have.
const MaxMatters = 256

// UniformMakeup is that of a material of one matter.
func UniformMakeup(matter Matter) *Makeup {
	return &Makeup{Grid: textures.Grid{Width: 1, Height: 1}, Index: []uint8{0}, Matters: []Matter{matter}}
}

// At is the matter at a point of the model.
func (m *Makeup) At(model *assets.Model, p assets.Point) *Matter { return &m.Matters[m.at(model, p)] }

func (m *Makeup) at(model *assets.Model, p assets.Point) uint8 {
	if len(m.Matters) == 1 {
		return 0
	}
	uv := model.UVAt(p, int(materials.MaterialUV))
	place := &m.Place
	x, y := m.TexelAt([2]float32{place[0]*uv[0] + place[3]*uv[1] + place[6], place[1]*uv[0] + place[4]*uv[1] + place[7]}, m.Wrap)
	return m.Index[y*m.Width+x]
}

// Markers draws each texel in its substance's colour.
func (m *Makeup) Markers() *textures.Bytes {
	texels := make([][4]uint8, len(m.Matters))
	for i, matter := range m.Matters {
		color := matter.Marker.SRGB()
		texels[i] = [4]uint8{color[0], color[1], color[2], 255}
	}
	out := textures.New[uint8](m.Width, m.Height)
	for i, matter := range m.Index {
		copy(out.Pix[4*i:], texels[matter][:])
	}
	return out
}

// Share is how much of a material's texels one substance has.
type Share struct {
	Name   string
	Marker materials.RGB
	Share  float32
}

// Shares lists the substances, commonest first.
func (m *Makeup) Shares() (shares []Share) {
	var counts [MaxMatters]int
	for _, matter := range m.Index {
		counts[matter]++
	}
	for k, matter := range m.Matters {
		at := slices.IndexFunc(shares, func(s Share) bool { return s.Name == matter.Name })
		if at < 0 {
			at = len(shares)
			shares = append(shares, Share{Name: matter.Name, Marker: matter.Marker})
		}
		shares[at].Share += float32(counts[k]) / float32(len(m.Index))
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.Share, a.Share) })
	return shares
}

// Selection is white where the substance has a name, and black elsewhere. It is nil if there is no other.
func (m *Makeup) Selection(name string) *textures.Grey16 {
	if len(m.Shares()) == 1 {
		return nil
	}
	out := textures.NewGrey16(m.Width, m.Height)
	for i, matter := range m.Index {
		if m.Matters[matter].Name == name {
			out.Pix[i] = 1<<16 - 1
		}
	}
	return out
}

func indexOrAppend[T comparable](list *[]T, item T) int {
	if i := slices.Index(*list, item); i >= 0 {
		return i
	}
	*list = append(*list, item)
	return len(*list) - 1
}
