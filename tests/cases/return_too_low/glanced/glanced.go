// Package glanced reads an argument through a helper, after a push.
package glanced

import lua "github.com/yuin/gopher-lua"

func number(L *lua.LState, at int) lua.LNumber { return L.ToNumber(at) }

func badLosesTheFirst(L *lua.LState) int {
	L.Push(lua.LTrue)
	L.Push(number(L, 1))
	return 1 // want return-too-low
}
