// Package mixedturns has loops whose turns leave either a result or a push.
package mixedturns

import lua "github.com/yuin/gopher-lua"

func badLosesAnEarlierPush(L *lua.LState) int {
	for at := 1; at <= 2; at++ {
		if L.ToBool(at) {
			L.CallByParam(lua.P{Fn: L.GetGlobal("hook"), NRet: 1})
		} else {
			L.Push(lua.LFalse)
		}
	}
	return 1 // want return-too-low
}

func okReturnsBoth(L *lua.LState) int {
	for at := 1; at <= 2; at++ {
		if L.ToBool(at) {
			L.CallByParam(lua.P{Fn: L.GetGlobal("hook"), NRet: 1})
		} else {
			L.Push(lua.LFalse)
		}
	}
	return 2
}
