// Package emptyframe cuts the stack by more than a callback may have been given.
package emptyframe

import lua "github.com/yuin/gopher-lua"

func okDropsAnyLastArgument(L *lua.LState) int {
	L.SetTop(-2)
	L.Push(lua.LTrue)
	return 1
}

// With no argument there is nothing to drop, so the count is one too high.
func badCountsFromAboveTheCut(L *lua.LState) int {
	base := L.GetTop()
	L.SetTop(-2)
	L.Push(lua.LTrue)
	return L.GetTop() - base + 1 // want return-too-high
}
