// Package typearguments gets values from a helper whose result has the type of its type argument.
package typearguments

import (
	lua "github.com/yuin/gopher-lua"
)

func check[T any](L *lua.LState, n int) T { return L.CheckUserData(n).Value.(T) }

func badMapIsCleared(L *lua.LState) int {
	h := check[map[string]int](L, 1)
	for k := range h {
		L.Push(lua.LString(k))
	}
	clear(h)
	return len(h) // want return-too-low
}

func badRunesOfAText(L *lua.LState) int { // is undecided
	h := check[string](L, 1)
	for _, k := range h {
		L.Push(lua.LNumber(k))
	}
	return len(h)
}
