// Package takers covers helpers that take what a caller left, and closures that are returned.
package takers

import lua "github.com/yuin/gopher-lua"

// It pops a value that its caller pushed, as well as its own result.
func finish(L *lua.LState, fn lua.LValue) bool {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	allowed := L.ToBool(-1)
	L.Pop(2)
	return allowed
}

func OkCallerSuppliesTheRest(L *lua.LState, first, second lua.LValue) bool {
	L.CallByParam(lua.P{Fn: first, NRet: 1})
	return finish(L, second)
}

func conclude(L *lua.LState, fn lua.LValue) bool {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	allowed := L.ToBool(-1)
	L.Pop(2) // want pop-underflow
	return allowed
}

func BadCallerSuppliesNothing(L *lua.LState, fn lua.LValue) bool {
	return !conclude(L, fn)
}

func OkReturnedClosure(L *lua.LState, fn lua.LValue) func(string) bool {
	return func(name string) bool {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}, lua.LString(name))
		defer L.Pop(1)
		return L.ToBool(-1)
	}
}

func BadReturnedClosure(L *lua.LState, fn lua.LValue) func(string) bool {
	return func(name string) bool {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}, lua.LString(name)) // want result-not-popped
		return L.ToBool(-1)
	}
}
