package callers

import lua "github.com/yuin/gopher-lua"

func OkIfTheStackIsEmpty(L *lua.LState, fn lua.LValue) lua.LValue { // caller is assumed
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	defer L.Pop(1)
	return L.Get(1)
}
