package record

import (
	"encoding/base64"
	"fmt"
	"iter"
	"reflect"
	"strconv"
	"strings"
)

// valuesPerLine keeps the lines of an array short enough for Autodesk's reader.
const valuesPerLine = 64

var escaper = strings.NewReplacer(`"`, "&quot;", "\r", "&cr;", "\n", "&lf;")

// HasArrays is false for FBX 6, which spells an array as that many values.
func (f *File) HasArrays() bool { return f.Version >= 7000 }

// freshValues yields the values that New was given, as the file's version holds them.
func (f *File) freshValues(r *Record) iter.Seq[any] {
	if array, isArray := r.freshArray(); isArray && !f.HasArrays() {
		return elementsOf(array)
	}
	return elementsOf(reflect.ValueOf(r.fresh))
}

func (r *Record) freshArray() (_ reflect.Value, isArray bool) {
	if len(r.fresh) == 1 {
		switch r.fresh[0].(type) {
		case []bool, []int32, []int64, []float32, []float64:
			return reflect.ValueOf(r.fresh[0]), true
		}
	}
	return reflect.Value{}, false
}

func elementsOf(list reflect.Value) iter.Seq[any] {
	return func(yield func(any) bool) {
		for i := range list.Len() {
			if !yield(list.Index(i).Interface()) {
				return
			}
		}
	}
}

func (f *File) appendText(out []byte) []byte {
	out = fmt.Appendf(out, "; FBX %d.%d.0 project file\n\n", f.Version/1000, f.Version/100%10)
	return f.appendTextChildren(out, &f.Root, "")
}

func (f *File) appendTextChildren(out []byte, parent *Record, indent string) []byte {
	for _, r := range parent.Children {
		out = append(out, indent+r.Name+":"...)
		out = append(out, r.spelling...)
		if array, isArray := r.freshArray(); isArray && f.HasArrays() {
			out = fmt.Appendf(out, " *%d {\n%s\ta:", array.Len(), indent)
			out = appendTextValues(out, elementsOf(array))
			out = append(out, "\n"+indent+"}"...)
		} else {
			out = appendTextValues(out, f.freshValues(r))
		}
		if r.block {
			out = append(out, " {\n"...)
			out = f.appendTextChildren(out, r, indent+"\t")
			out = append(out, indent+"}"...)
		}
		out = append(out, '\n')
	}
	return out
}

func appendTextValues(out []byte, values iter.Seq[any]) []byte {
	count := 0
	for value := range values {
		switch {
		case count == 0:
			out = append(out, ' ')
		case count%valuesPerLine == 0:
			out = append(out, "\n,"...)
		default:
			out = append(out, ',')
		}
		out = appendTextValue(out, value)
		count++
	}
	return out
}

func appendTextValue(out []byte, value any) []byte {
	switch v := value.(type) {
	case bool:
		if v {
			return append(out, 'T')
		}
		return append(out, 'F')
	case float64:
		// A whole number may be an index, which must not get an exponent.
		if v == float64(int32(v)) {
			return strconv.AppendInt(out, int64(v), 10)
		}
		return strconv.AppendFloat(out, v, 'g', -1, 64)
	case string:
		return append(out, `"`+escaper.Replace(v)+`"`...)
	case ObjectName:
		return appendTextValue(out, v.Class+"::"+v.Name)
	case []byte:
		return appendTextValue(out, base64.StdEncoding.EncodeToString(v))
	case Value:
		if v.IsString() {
			return fmt.Appendf(out, `"%s"`, v.data)
		}
		return append(out, v.data...)
	}
	return fmt.Append(out, value)
}
