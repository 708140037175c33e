// Package textfile reads the JSON and TOML that users edit, and words its
// errors for someone who sees only the file.
package textfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"patina/textures/userfile"
)

// spacing is what web pages and old editors leave in text, and neither language allows.
var spacing = strings.NewReplacer("\u00a0", " ", "\r\n", "\n", "\r", "\n")

func plainText(data []byte) []byte { return []byte(spacing.Replace(string(userfile.Text(data)))) }

// JSON decodes a file. It passes over unknown keys, unless the type's own decoder calls Strict.
func JSON(data []byte, into any) error {
	text := plainText(data)
	err := json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	}
	return Plain(err)
}

// Strict decodes JSON and refuses unknown keys, so that a typing slip is not silently ignored.
func Strict(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// CheckVersion refuses JSON whose "version" is past the newest that this release
// reads. Call it before Strict, since a newer file may not fit our types.
func CheckVersion(data []byte, newest int) error {
	var head struct{ Version int }
	if err := json.Unmarshal(data, &head); err != nil {
		return err
	}
	return CheckFormat(head.Version, newest)
}

// CheckFormat refuses a file from a later release.
func CheckFormat(format, newest int) error {
	if format > newest {
		return fmt.Errorf("it was saved by a newer Patina (format %d; this one reads up to %d): update Patina to open it", format, newest)
	}
	return nil
}

// TOML decodes a file, and refuses keys that a struct has no field for.
func TOML(data []byte, into any) error {
	err := toml.NewDecoder(bytes.NewReader(plainText(data))).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("line %d: there is no key called %q", line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return fmt.Errorf("line %d: %w", line, Plain(err))
	}
	return Plain(err)
}

var wrongTOMLType = regexp.MustCompile(`cannot decode TOML (.+) into struct field \S*\.(\w+) of type`)

// Plain takes the names of Go's packages and types out of a decoder's error.
func Plain(err error) error {
	if err == nil {
		return nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		key := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		return fmt.Errorf("%s cannot be of the type %s", cmp.Or(strings.ToLower(key), "the file"), wrong.Value)
	}
	if wrong := wrongTOMLType.FindStringSubmatch(err.Error()); wrong != nil {
		return fmt.Errorf("%s cannot be of the type %s", strings.ToLower(wrong[2]), wrong[1])
	}
	return errors.New(strings.NewReplacer("json: unknown field", "there is no key called", "json: ", "", "toml: ", "").Replace(err.Error()))
}
