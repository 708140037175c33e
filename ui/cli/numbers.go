package cli

import (
	"fmt"
	"reflect"

	"github.com/alecthomas/kong"

	"patina/stack"
)

// readNumber reads every flag that is a number as the window and --set do.
func readNumber(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("number")
	if err != nil {
		return err
	}
	value, err := stack.ParseNumber(fmt.Sprint(token.Value))
	target.SetFloat(float64(value))
	return err
}
