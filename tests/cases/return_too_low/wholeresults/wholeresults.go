// Package wholeresults drops results. That is a fault only if it returns others of the same call.
package wholeresults

import lua "github.com/yuin/gopher-lua"

var names []string

func okIgnoresTheFirstTurn(L *lua.LState) int {
	for at := 0; at <= len(names); at++ {
		L.CallByParam(lua.P{Fn: L.GetGlobal("pair"), NRet: 2})
	}
	return 2 * len(names)
}

func badDropsHalfOfTheFirstTurn(L *lua.LState) int {
	for at := 0; at <= len(names); at++ {
		L.CallByParam(lua.P{Fn: L.GetGlobal("pair"), NRet: 2})
	}
	return 2*len(names) + 1 // want return-too-low
}

// If the first function returns nothing, half of the pair is dropped.
func badMayDropHalfOfAPair(L *lua.LState) int { // is undecided
	base := L.GetTop()
	L.CallByParam(lua.P{Fn: L.GetGlobal("list"), NRet: lua.MultRet})
	L.CallByParam(lua.P{Fn: L.GetGlobal("pair"), NRet: 2})
	return L.GetTop() - base - 1
}

// If the function returns nothing, the count is -1.
func badMayYield(L *lua.LState) int { // is assumed
	base := L.GetTop()
	L.CallByParam(lua.P{Fn: L.GetGlobal("list"), NRet: lua.MultRet})
	return L.GetTop() - base - 1
}
