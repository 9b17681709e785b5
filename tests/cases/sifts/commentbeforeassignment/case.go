// A comment that ends in a full stop stands above an assignment.
package commentbeforeassignment

import (
	lua "github.com/yuin/gopher-lua"
)

func First(L *lua.LState) int {
	n := 1
	L.Push(lua.LTrue)
	if L.OptBool(1, false) {
		// The caller also wants the details.
		n = 2
	}
	return n // want return-too-high
}
