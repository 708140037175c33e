package layers

import (
	"encoding/json"
	"fmt"
	"slices"

	"patina/materials"
	"patina/materials/textfile"
)

// Value is a channel's value: one number three times, or three numbers.
type Value materials.RGB

// MarshalJSON writes a grey as one number.
func (v Value) MarshalJSON() ([]byte, error) {
	if v == Value(materials.Grey(v[0])) {
		return json.Marshal(v[0])
	}
	return json.Marshal([3]float32(v))
}

// UnmarshalJSON reads all that materials.RGB does.
func (v *Value) UnmarshalJSON(data []byte) error { return (*materials.RGB)(v).UnmarshalJSON(data) }

// UnmarshalJSON lets a file give a flat channel as its bare value.
func (c *Channels) UnmarshalJSON(data []byte) error {
	var fields map[materials.Channel]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	*c = make(Channels, len(fields))
	for channel, field := range fields {
		var source Source
		var into any = &source.Value
		if field[0] == '{' {
			into = &source
		}
		if err := textfile.Strict(field, into); err != nil {
			return fmt.Errorf("%s: %w", channel, err)
		}
		(*c)[channel] = source
	}
	return nil
}

// UnmarshalJSON makes a layer opaque unless the file says otherwise.
func (l *Layer) UnmarshalJSON(data []byte) error {
	type fields Layer
	*l = New("", nil)
	return textfile.Strict(data, (*fields)(l))
}

// UnmarshalJSON makes a mask opaque unless the file says otherwise.
func (m *Mask) UnmarshalJSON(data []byte) error {
	type fields Mask
	*m = Mask{Opacity: 1}
	return textfile.Strict(data, (*fields)(m))
}

// UnmarshalText refuses an unknown blend mode.
func (b *Blend) UnmarshalText(text []byte) error { return oneOf(b, text, Blends...) }

// UnmarshalText refuses an unknown component.
func (c *Component) UnmarshalText(text []byte) error {
	return oneOf(c, text, Components...)
}

// UnmarshalText refuses an unknown encoding.
func (e *Encoding) UnmarshalText(text []byte) error {
	return oneOf(e, text, Plain, Stored, Roughness, Glossiness, GreenDown, TwoComponent, Slope)
}

// UnmarshalText refuses an unknown map.
func (m *Map) UnmarshalText(text []byte) error {
	baked := []Map{OcclusionMap, CurvatureMap, ThicknessMap, PositionMap, PlaceMap, WorldNormalMap, PartMap, IDMap, MissedMap,
		VertexColorMap}
	return oneOf(m, text, append(baked, Causes...)...)
}

func oneOf[T ~string](into *T, text []byte, known ...T) error {
	if !slices.Contains(known, T(text)) {
		return fmt.Errorf("%q is not one of %q", text, known)
	}
	*into = T(text)
	return nil
}
