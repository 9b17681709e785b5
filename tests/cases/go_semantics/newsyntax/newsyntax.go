// Package newsyntax is valid Go that tree-sitter-go 0.25 parses with errors.
package newsyntax

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
)

// Go 1.26: new takes an expression.
func badNewWithValue(L *lua.LState) int {
	label := new("total")
	digits := new(strconv.Itoa(L.GetTop() + 1))
	L.Push(lua.LString(*label + *digits))
	return 0 // want return-too-low
}

type boxer struct{}

// Go 1.27: methods take type parameters.
func (boxer) push[T any](L *lua.LState, value T) {
	box := L.NewUserData()
	box.Value = value
	L.Push(box)
}

func okGenericMethod(L *lua.LState) int {
	boxer{}.push(L, 1)
	return 1
}

func badGenericMethod(L *lua.LState) int {
	boxer{}.push(L, 1)
	return 0 // want return-too-low
}
