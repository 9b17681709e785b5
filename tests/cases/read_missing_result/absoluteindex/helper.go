package absoluteindex

import lua "github.com/yuin/gopher-lua"

func firstResult(L *lua.LState, fn lua.LValue) lua.LValue {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	result := L.Get(1)
	L.Pop(1)
	return result
}

// Index 1 is this callback's argument, not the result of the call.
func badHelperReadsFromTheBottom(L *lua.LState) int {
	L.Push(firstResult(L, L.CheckFunction(1))) // want read-missing-result
	return 1
}

func okHelperGetsAnEmptyStack(L *lua.LState) int {
	fn := L.CheckFunction(1)
	L.SetTop(0)
	L.Push(firstResult(L, fn))
	return 1
}
