// Package insight covers a copy of the library, with extra methods, that is in sight.
package insight

import "example.com/cases/forks/insight/lua"

func okExtraMethodsLeaveTheStack(L *lua.LState) int {
	L.UseGas(5)
	L.Push(lua.LNumber(L.Gas()))
	return 1
}

func badExtraMethodsLeaveTheStack(L *lua.LState) int {
	L.UseGas(5)
	return 1 // want return-too-high
}

func okExtraMethodPushes(L *lua.LState) int {
	L.PushFailure("refused")
	return 2
}

func badExtraMethodPushes(L *lua.LState) int {
	L.PushFailure("refused")
	return 1 // want return-too-low
}

func OkExtraMethodPops(L *lua.LState, fn lua.LValue) lua.LValue {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.Take()
}

func BadExtraMethodPopsOne(L *lua.LState, fn lua.LValue) lua.LValue {
	L.CallByParam(lua.P{Fn: fn, NRet: 2}) // want result-not-popped
	return L.Take()
}

func OkStateOfItsOwn(fn lua.LValue) lua.LValue {
	L := lua.NewState()
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.Get(-1)
}

func BadStateOfItsOwn(fn lua.LValue) lua.LValue {
	L := lua.NewState()
	L.CallByParam(lua.P{Fn: fn})
	return L.Take() // want read-missing-result
}
