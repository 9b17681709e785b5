// A second := assigns to the count.
package redeclared

import (
	lua "github.com/yuin/gopher-lua"
)

func two() (int, error) { return 2, nil }

func First(L *lua.LState) int {
	n := 1
	L.Push(lua.LTrue)
	n, err := two()
	_ = err
	return n // want return-too-high
}
