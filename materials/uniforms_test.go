package materials

import (
	"reflect"
	"testing"
)

// A number added to Properties fails here until it has a row in Uniforms.
func TestEveryPropertyReachesAUniform(t *testing.T) {
	p := DefaultProperties()
	p.Chosen = Chosen{true, true, true, true, true, true}
	uniforms := func() map[string][]float32 {
		u := p.Uniforms(1)
		u.AddWeathering("weathering", new(Weathering{}.WithChosen(&p)))
		return u.Vectors()
	}
	before := uniforms()
	var change func(name string, field reflect.Value)
	change = func(name string, field reflect.Value) {
		original := p
		switch field.Kind() {
		case reflect.Struct:
			for i := range field.NumField() {
				change(name+"."+field.Type().Field(i).Name, field.Field(i))
			}
			return
		case reflect.Array:
			for i := range field.Len() {
				change(name, field.Index(i))
			}
			return
		case reflect.Bool:
			field.SetBool(!field.Bool())
		case reflect.Float32:
			field.SetFloat(field.Float() + 0.25)
		default:
			return // names, such as the shader's, are not uniforms
		}
		if reflect.DeepEqual(uniforms(), before) {
			t.Errorf("%s changes no uniform", name)
		}
		p = original
	}
	change("Properties", reflect.ValueOf(&p).Elem())
}
