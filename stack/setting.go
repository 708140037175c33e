package stack

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"patina/materials"
	"patina/presets"
)

// Scope says what a setting belongs to, and so what its index counts.
type Scope int

// The scopes.
const (
	OfStage     Scope = iota // the index is ignored
	OfMaterial               // the index is a material's
	OfCondition              // the index is a presets.State
)

// count is how many indices the scope has in a document.
func (s Scope) count(d *Document) int {
	switch s {
	case OfMaterial:
		return len(d.Materials)
	case OfCondition:
		return int(presets.StateCount)
	}
	return 1
}

// Form says what kind of value a setting takes.
type Form int

// The forms. Every value travels as a materials.RGB; all but Colour use its first number.
const (
	Number Form = iota
	Colour
	Switch // 0 or 1
	Choice // an index into Choices
)

// Setting is one value of a document that is not a texel. The window's panels
// and `--set` both come from the table of them.
type Setting struct {
	Key, Label, Tip string
	// Group is the heading that it stands under.
	Group    string
	Scope    Scope
	Form     Form
	Min, Max float32
	// Unit follows a number when it is shown.
	Unit    string
	Choices []string
	// Meaning puts a value into words, such as "satin". It may be nil.
	Meaning func(float32) string
	Get     func(d *Document, index int) materials.RGB
	Set     func(d *Document, index int, v materials.RGB)
}

// SettingByKey finds a setting, or returns nil.
func SettingByKey(key string) *Setting {
	if i := slices.IndexFunc(Settings, func(s Setting) bool { return s.Key == key }); i >= 0 {
		return &Settings[i]
	}
	return nil
}

// Default is the setting's value in a new document.
func (s *Setting) Default(index int) materials.RGB {
	fresh := Document{
		Materials:  []Material{{Properties: materials.DefaultProperties()}},
		Conditions: presets.DefaultConditions(), Stage: DefaultStage(), Weather: DefaultWeather(),
	}
	if s.Scope == OfMaterial {
		index = 0
	}
	return s.Get(&fresh, index)
}

// Parse reads a value as a user types it.
func (s *Setting) Parse(text string) (materials.RGB, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	switch s.Form {
	case Colour:
		return materials.ParseHex(text)
	case Switch:
		if i := slices.Index([]string{"off", "on", "0", "1", "false", "true", "no", "yes"}, text); i >= 0 {
			return materials.Grey(float32(i % 2)), nil
		}
		return materials.RGB{}, fmt.Errorf("%q is not on or off", text)
	case Choice:
		if i := slices.Index(s.Choices, text); i >= 0 {
			return materials.Grey(float32(i)), nil
		}
		return materials.RGB{}, fmt.Errorf("%q is not one of %s", text, strings.Join(s.Choices, ", "))
	}
	v, err := ParseNumber(text)
	if err != nil || v < s.Min || v > s.Max {
		return materials.RGB{}, fmt.Errorf("%q is not a number from %v to %v", text, s.Min, s.Max)
	}
	return materials.Grey(v), nil
}

// ParseNumber reads a finite number as a user types it. A comma may stand for the point.
func ParseNumber(text string) (float32, error) {
	v, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 32)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return float32(v), nil
}

// field finds a setting's storage in a document.
type field[T any] func(d *Document, index int) *T

func number(key, label string, low, high float32, unit string, at field[float32], tip string) Setting {
	return Setting{
		Key: key, Label: label, Tip: tip, Form: Number, Min: low, Max: high, Unit: unit,
		Get: func(d *Document, i int) materials.RGB { return materials.Grey(*at(d, i)) },
		Set: func(d *Document, i int, v materials.RGB) { *at(d, i) = v[0] },
	}
}

func share(key, label string, at field[float32], tip string) Setting {
	return number(key, label, 0, 1, "", at, tip)
}

func colour(key, label string, at field[materials.RGB], tip string) Setting {
	return Setting{
		Key: key, Label: label, Tip: tip, Form: Colour,
		Get: func(d *Document, i int) materials.RGB { return *at(d, i) },
		Set: func(d *Document, i int, v materials.RGB) { *at(d, i) = v },
	}
}

func toggle(key, label string, at field[bool], tip string) Setting {
	s := choice(key, label, []bool{false, true}, at, tip)
	s.Form = Switch
	s.Choices = nil
	return s
}

func choice[T comparable](key, label string, values []T, at field[T], tip string) Setting {
	s := Setting{
		Key: key, Label: label, Tip: tip, Form: Choice,
		Get: func(d *Document, i int) materials.RGB {
			return materials.Grey(float32(max(slices.Index(values, *at(d, i)), 0)))
		},
		Set: func(d *Document, i int, v materials.RGB) { *at(d, i) = values[int(v[0])] },
	}
	for _, v := range values {
		s.Choices = append(s.Choices, fmt.Sprint(v))
	}
	return s
}

func group(name string, scope Scope, list ...Setting) []Setting {
	for i := range list {
		list[i].Group, list[i].Scope = name, scope
	}
	return list
}
