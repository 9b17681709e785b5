// Package calledback has variables that Lua can change, by calling a literal.
package calledback

import lua "github.com/yuin/gopher-lua"

func badReturnsWhatLuaHasCounted(L *lua.LState) int { // is undecided
	var count int
	tick := L.NewFunction(func(*lua.LState) int {
		count++
		return 0
	})
	count = 0
	L.CallByParam(lua.P{Fn: L.CheckFunction(1)}, tick)
	return count
}

func okLuaSetsTheFlag(L *lua.LState) int { // is undecided
	var isDone bool
	finish := L.NewFunction(func(*lua.LState) int {
		isDone = true
		return 0
	})
	isDone = false
	L.CallByParam(lua.P{Fn: finish})
	if isDone {
		L.Push(lua.LTrue)
	}
	return 1
}
