// Package copied passes a callback's arguments on, in a loop.
package copied

import lua "github.com/yuin/gopher-lua"

func okCallsWithTheRest(L *lua.LState) int {
	top := L.GetTop()
	L.Push(L.CheckFunction(1))
	for i := 2; i <= top; i++ {
		L.Push(L.Get(i))
	}
	L.Call(top-1, 1)
	return 1
}

func badCountsTheFunctionToo(L *lua.LState) int {
	top := L.GetTop()
	L.Push(L.CheckFunction(1))
	for i := 2; i <= top; i++ {
		L.Push(L.Get(i))
	}
	L.Call(top, 1) // want call-arity
	return 1
}
