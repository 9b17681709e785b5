// Package joined calls a slot whose value depends on the path.
package joined

import lua "github.com/yuin/gopher-lua"

func badCallsTheFlagBelowTheFunction(L *lua.LState) int {
	var flag lua.LValue = lua.LNil
	if L.ToBool(1) {
		flag = lua.LTrue
	}
	L.Push(flag)
	L.Push(L.GetGlobal("hook"))
	L.Call(1, 1) // want call-arity
	return 1
}

func okCallsEitherFunction(L *lua.LState) int {
	runner := L.GetGlobal("run")
	if L.ToBool(1) {
		runner = L.GetGlobal("pcall")
	}
	L.Push(runner)
	L.Push(L.GetGlobal("hook"))
	L.Call(1, 1)
	return 1
}
