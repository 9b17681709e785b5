// Package stubs gives many names a stub, and one of them its own function.
package stubs

import lua "github.com/yuin/gopher-lua"

func forbidden(L *lua.LState) int { return 0 }

func now(L *lua.LState) int {
	L.Push(lua.LNumber(0))
	return 1
}

func OkReplacesAStub(L *lua.LState) {
	system := L.NewTable()
	for _, name := range []string{"time", "remove"} {
		system.RawSetString(name, L.NewFunction(forbidden))
	}
	system.RawSetString("time", L.NewFunction(now))
	L.SetGlobal("os", system)
}
