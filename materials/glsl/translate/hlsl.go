package translate

import (
	"fmt"
	"regexp"
	"strings"
)

// hlslNames are the words that HLSL spells differently.
var hlslNames = map[string]string{
	"vec2": "float2", "vec3": "float3", "vec4": "float4",
	"mix": "lerp", "fract": "frac", "dFdx": "ddx", "dFdy": "ddy", "inversesqrt": "rsqrt",
}

var (
	structDeclaration = regexp.MustCompile(`(?ms)^struct (\w+) \{.*?\n\};`)
	ownName           = regexp.MustCompile(`(?m)^(?:struct (\w+) \{|\w+ (\w+)\(.*[{,]$)`)
	wordOrComment     = regexp.MustCompile(`//.*|\.?\b[A-Za-z_]\w*\(?`)
)

// HLSL translates a source line for line, with its comments. HLSL has no namespaces that
// every engine takes, so the source's own structs start with "Patina" and its functions with "patina_".
func HLSL(source string) string {
	renamed := map[string]string{}
	isStruct := map[string]bool{}
	for _, match := range ownName.FindAllStringSubmatch(source, -1) {
		if name := match[1]; name != "" {
			renamed[name] = "Patina" + name
			isStruct[name] = true
		} else {
			renamed[match[2]] = "patina_" + match[2]
		}
	}
	source = structDeclaration.ReplaceAllStringFunc(source, func(declaration string) string {
		return declaration + "\n\n" + constructor(declaration)
	})

	var out strings.Builder
	done := 0
	for _, at := range wordOrComment.FindAllStringIndex(source, -1) {
		out.WriteString(source[done:at[0]])
		done = at[1]
		word, isCall := strings.CutSuffix(source[at[0]:at[1]], "(")
		switch {
		case isCall && isStruct[word]:
			word = "Make" + renamed[word]
		case isCall && vectorWidths[word] > 1 && hasOneArgument(source[done:]):
			word = "(" + hlslNames[word] + ")" // only a cast spreads one number over a vector
		case hlslNames[word] != "":
			word = hlslNames[word]
		case isStruct[word] || isCall && renamed[word] != "":
			word = renamed[word]
		}
		out.WriteString(word)
		if isCall {
			out.WriteString("(")
		}
	}
	return out.String() + source[done:]
}

// constructor writes, in GLSL, the function that GLSL gives every struct and HLSL does not.
func constructor(declaration string) string {
	var params []string
	var body strings.Builder
	t := tokenize(declaration)
	name := t[1]
	for t = t[3:]; t.peek() != "}"; {
		for _, field := range t.variables() {
			params = append(params, field.typ+" "+field.name)
			fmt.Fprintf(&body, "\tbuilt.%s = %[1]s;\n", field.name)
		}
	}
	return fmt.Sprintf("%s %[1]s(%s) {\n\t%[1]s built;\n%[3]s\treturn built;\n}", name, strings.Join(params, ", "), &body)
}

// hasOneArgument takes the text after a call's opening bracket.
func hasOneArgument(text string) bool {
	depth := 0
	for _, c := range text {
		switch {
		case c == '(':
			depth++
		case c == ')' && depth == 0:
			return true
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			return false
		}
	}
	return false
}
