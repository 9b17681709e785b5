// A Lua function is kept in a variable of type LValue before a method of a table names it.
package functionheldaslvalue

import (
	lua "github.com/yuin/gopher-lua"
)

func first(L *lua.LState) int {
	return 0
}

func second(L *lua.LState) int {
	return 0
}

func badNamesTwice(L *lua.LState, t *lua.LTable) {

	var f lua.LValue = L.NewFunction(first)
	t.RawSetString("a", f)
	t.RawSetString("a", L.NewFunction(second)) // want duplicate-name
}

func badNamesAGlobalTwice(L *lua.LState, t *lua.LTable) {
	L.Register("first", first)
	f := L.GetGlobal("first")
	t.RawSetString("a", f)
	t.RawSetString("a", L.NewFunction(second)) // want duplicate-name
}
