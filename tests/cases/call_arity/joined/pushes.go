package joined

import lua "github.com/yuin/gopher-lua"

func badCallsWhatEitherArmPushed(L *lua.LState) int {
	if L.ToBool(1) {
		L.Push(L.NewTable())
	} else {
		L.Push(lua.LString("none"))
	}
	L.Push(L.GetGlobal("hook"))
	L.Call(1, 1) // want call-arity
	return 1
}

func okCallsOnlyWhereItPushedAFunction(L *lua.LState) int {
	isHooked := L.ToBool(1)
	if isHooked {
		L.Push(L.GetGlobal("hook"))
	} else {
		L.Push(lua.LString("none"))
	}
	if isHooked {
		L.Call(0, 1)
	}
	return 1
}
