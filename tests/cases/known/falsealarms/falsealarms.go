// Package falsealarms holds correct code that still gets a finding.
package falsealarms

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The two operations are not known to go together.
func okEvenOrOdd(L *lua.LState) int {
	n := L.CheckInt(1)
	if n%2 == 0 {
		L.Push(lua.LTrue)
	}
	if n&1 == 1 {
		L.Push(lua.LFalse)
	}
	return 1 // false-alarm return-too-low
}

// Nothing tells what WriteString does to Len.
func okBuilderIsNotEmpty(L *lua.LState) int {
	var text strings.Builder
	text.WriteString("x")
	if text.Len() > 0 {
		L.Push(lua.LString(text.String()))
	}
	return 1 // false-alarm return-too-high
}
