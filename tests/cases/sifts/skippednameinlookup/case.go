// A global is looked up by a name that a slice leaves out.
package skippednameinlookup

import (
	lua "github.com/yuin/gopher-lua"
)

var Entry = "pair"

func first(L *lua.LState) int {
	return 0
}

func second(L *lua.LState) int {
	return 0
}

func pair(L *lua.LState) int {
	L.Push(lua.LTrue)
	L.Push(lua.LFalse)
	return 2
}

func badAsksForThree(L *lua.LState) {
	L.Register("pair", pair)
	L.CallByParam(lua.P{Fn: L.GetGlobal(Entry), NRet: 3}) // want nret-too-high
	L.Pop(3)
}

func badNamesTwiceAroundALookup(L *lua.LState) {
	L.Register("a", first)
	L.SetGlobal("main", L.GetGlobal(Entry))
	L.Register("a", second) // want duplicate-name
}
