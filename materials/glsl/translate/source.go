// Package translate turns the shading model's GLSL into HLSL, and into graphs of
// nodes for Blender and Unreal, so that no port is written by hand.
//
// It takes the subset that package glsl keeps to: structs, and functions of
// floats and vectors with no branch or loop. Beyond that, a source may declare
// uniforms, and texture reads as prototypes of the form "vec4 read_x(vec2 uv);".
package translate

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	comment = regexp.MustCompile(`//.*`)
	token   = regexp.MustCompile(`[A-Za-z_]\w*|\d+\.?\d*(?:e[-+]?\d+)?|[-+*/]=|\S`)
)

// vectorWidths gives the built-in types.
var vectorWidths = map[string]int{"float": 1, "vec2": 2, "vec3": 3, "vec4": 4}

// variable is a name with its type: a field, a parameter or a uniform.
type variable struct{ typ, name string }

type function struct {
	result string
	params []variable
	// body is nil for a texture read.
	body []string
}

// program is the declarations of a source.
type program struct {
	structs   map[string][]variable
	functions map[string]*function
	uniforms  map[string]string // types by name
}

// syntaxError unwinds the parser to the function that the caller called.
type syntaxError struct{ error }

func fail(format string, values ...any) { panic(syntaxError{fmt.Errorf(format, values...)}) }

func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case syntaxError:
		*err = cause.error
	default:
		panic(cause)
	}
}

// tokens is what is left to parse.
type tokens []string

func tokenize(source string) tokens {
	return token.FindAllString(comment.ReplaceAllString(source, ""), -1)
}

func (t *tokens) peek() string {
	if len(*t) == 0 {
		return ""
	}
	return (*t)[0]
}

func (t *tokens) next() string {
	if len(*t) == 0 {
		fail("the source ends too soon")
	}
	first := (*t)[0]
	*t = (*t)[1:]
	return first
}

// accept takes the next token if it is this one.
func (t *tokens) accept(word string) bool {
	if t.peek() != word {
		return false
	}
	t.next()
	return true
}

func (t *tokens) expect(word string) {
	if !t.accept(word) {
		fail("expected %s before %q", word, strings.Join((*t)[:min(len(*t), 8)], " "))
	}
}

// variables reads a declaration such as "float a, b;".
func (t *tokens) variables() (list []variable) {
	typ := t.next()
	for more := true; more; more = t.accept(",") {
		list = append(list, variable{typ, t.next()})
	}
	t.expect(";")
	return list
}

func parse(source string) *program {
	p := &program{structs: map[string][]variable{}, functions: map[string]*function{}, uniforms: map[string]string{}}
	for t := tokenize(source); len(t) > 0; {
		switch {
		case t.accept("uniform"):
			for _, v := range t.variables() {
				p.uniforms[v.name] = v.typ
			}
		case t.accept("struct"):
			name := t.next()
			t.expect("{")
			for !t.accept("}") {
				p.structs[name] = append(p.structs[name], t.variables()...)
			}
			t.expect(";")
		default:
			p.parseFunction(&t)
		}
	}
	return p
}

func (p *program) parseFunction(t *tokens) {
	f := &function{result: t.next()}
	name := t.next()
	p.functions[name] = f
	t.expect("(")
	for !t.accept(")") {
		f.params = append(f.params, variable{t.next(), t.next()})
		t.accept(",")
	}
	if t.accept(";") {
		return
	}
	t.expect("{")
	for !t.accept("}") {
		if t.peek() == "{" {
			fail("%s has a branch or a loop", name)
		}
		f.body = append(f.body, t.next())
	}
}

// width is how many floats a type holds.
func (p *program) width(typ string) int {
	width := vectorWidths[typ]
	for _, field := range p.structs[typ] {
		width += p.width(field.typ)
	}
	if width == 0 {
		fail("%q is not a type that can be translated", typ)
	}
	return width
}
