package materials

import "encoding/json"

// Texels are the stored values of every texture at one point.
type Texels struct {
	Of [TextureCount][4]uint8
	// Detail is the texel of the noise that all materials share: grain in RGB, and the wear noise in alpha.
	Detail [4]uint8
}

// NeutralTexels are those of textures that change nothing.
func NeutralTexels() (t Texels) {
	for texture := range TextureCount {
		t.Of[texture] = texture.Neutral()
	}
	return t
}

// Byte is what is stored for a channel of one number.
func (t *Texels) Byte(c Channel) uint8 { return t.Of[c.Info().Texture][c.Info().First] }

// Value is a channel of one number, from 0 to 1.
func (t *Texels) Value(c Channel) float32 { return unit(t.Byte(c)) }

// RGB is what is stored for a channel of three numbers.
func (t *Texels) RGB(c Channel) *[3]uint8 { return (*[3]uint8)(t.Of[c.Info().Texture][:3]) }

// UnmarshalJSON reads a texel for each texture's name, and "detail". A texture that is left out is neutral.
func (t *Texels) UnmarshalJSON(data []byte) error {
	var named map[string][4]uint8
	if err := json.Unmarshal(data, &named); err != nil {
		return err
	}
	*t = NeutralTexels()
	t.Detail = named["detail"]
	for texture := range TextureCount {
		if texel, ok := named[texture.String()]; ok {
			t.Of[texture] = texel
		}
	}
	return nil
}
