// Package parameters covers the ways to build a lua.P, and to name the state's methods.
package parameters

import lua "github.com/yuin/gopher-lua"

func OkUnkeyed(L *lua.LState, fn lua.LValue) (int, int) {
	L.CallByParam(lua.P{fn, 2, false, nil})
	defer L.Pop(2)
	return L.ToInt(-2), L.ToInt(-1)
}

func BadUnkeyed(L *lua.LState, fn lua.LValue) {
	L.CallByParam(lua.P{fn, 1, false, nil})
	L.Pop(2) // want pop-underflow
}

func BadUnkeyedAndProtected(L *lua.LState, fn lua.LValue) {
	L.CallByParam(lua.P{fn, 1, true, nil})
	L.Pop(1) // want pop-underflow
}

func OkCopyIsChanged(L *lua.LState, fn lua.LValue) int {
	single := lua.P{Fn: fn, NRet: 1}
	double := single
	double.NRet = 2
	L.CallByParam(single)
	L.CallByParam(double)
	defer L.Pop(3)
	return L.ToInt(-3) + L.ToInt(-2) + L.ToInt(-1)
}

func BadCopyIsChanged(L *lua.LState, fn lua.LValue) {
	single := lua.P{Fn: fn, NRet: 1}
	double := single
	double.NRet = 2
	L.CallByParam(single)
	L.Pop(double.NRet) // want pop-underflow
}

var template = lua.P{NRet: 1, Protect: true}

func OkCopyOfATemplate(L *lua.LState, fn lua.LValue) bool {
	params := template
	params.Fn = fn
	if L.CallByParam(params) != nil {
		return false
	}
	defer L.Pop(1)
	return L.ToBool(-1)
}

func BadCopyOfATemplate(L *lua.LState, fn lua.LValue) bool {
	params := template
	params.Fn = fn
	if L.CallByParam(params) != nil { // want result-not-popped
		return false
	}
	return L.ToBool(-1)
}

func protected(fn lua.LValue, results int) lua.P {
	return lua.P{Fn: fn, NRet: results, Protect: true}
}

func OkBuiltByAHelper(L *lua.LState, fn lua.LValue) (int, int) {
	if L.CallByParam(protected(fn, 2)) != nil {
		return 0, 0
	}
	defer L.Pop(2)
	return L.ToInt(-2), L.ToInt(-1)
}

func BadBuiltByAHelper(L *lua.LState, fn lua.LValue) bool {
	if L.CallByParam(protected(fn, 0)) != nil {
		return false
	}
	return L.ToBool(-1) // want read-missing-result
}

func OkPopAsAValue(L *lua.LState, fn lua.LValue) bool {
	pop := L.Pop
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	defer pop(1)
	return L.ToBool(-1)
}

func BadCallAsAValue(L *lua.LState, fn lua.LValue) {
	call := L.CallByParam
	call(lua.P{Fn: fn, NRet: 1})
	L.Pop(2) // want pop-underflow
}

type popper interface{ Pop(int) }

func OkReadsTwoAtOnce(L *lua.LState, fn lua.LValue) (lua.LValue, lua.LValue) {
	L.CallByParam(lua.P{Fn: fn, NRet: 2})
	value, problem := L.Get(-2), L.Get(-1)
	L.Pop(2)
	return value, problem
}

func BadReadsOneTwiceAtOnce(L *lua.LState, fn lua.LValue) (lua.LValue, lua.LValue) {
	L.CallByParam(lua.P{Fn: fn, NRet: 2})
	value, problem := L.Get(-1), L.Get(-1) // want result-order
	L.Pop(2)
	return value, problem
}

func OkLookedUpFunction(L *lua.LState) {
	L.Push(L.GetGlobal("resize"))
	L.Push(lua.LNumber(80))
	L.Push(lua.LString("columns"))
	L.Call(2, 0)
}

func BadLookedUpFunction(L *lua.LState) {
	L.Push(L.GetGlobal("resize"))
	L.Push(lua.LString("columns"))
	L.Push(lua.LNumber(80))
	L.Call(1, 0) // want call-arity
}

func stringAt(L *lua.LState, index int) string { return L.Get(index).String() }

func OkHelperReadsFromTheTop(L *lua.LState, fn lua.LValue) (string, string) {
	L.CallByParam(lua.P{Fn: fn, NRet: 2})
	defer L.Pop(2)
	return stringAt(L, -2), stringAt(L, -1)
}

func BadHelperReadsFromTheTop(L *lua.LState, fn lua.LValue) string {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	defer L.Pop(1)
	return stringAt(L, -2) // want read-missing-result
}
