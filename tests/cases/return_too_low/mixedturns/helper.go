package mixedturns

import lua "github.com/yuin/gopher-lua"

func askTwice(L *lua.LState) {
	for range 2 {
		L.CallByParam(lua.P{Fn: L.GetGlobal("hook"), NRet: 2})
	}
}

// All the results of the first call are ignored, which is no fault.
func okReturnsTheLastResults(L *lua.LState) int {
	askTwice(L)
	return 2
}

func badReturnsOneOfTheLastResults(L *lua.LState) int {
	askTwice(L)
	return 1 // want return-too-low
}
