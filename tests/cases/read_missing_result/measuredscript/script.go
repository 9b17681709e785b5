// Package measuredscript has results that may lie on those of a script.
package measuredscript

import lua "github.com/yuin/gopher-lua"

func BadReadsAfterFailure(L *lua.LState, script string) bool {
	defer L.SetTop(L.GetTop())
	L.DoString(script)
	top := L.GetTop()
	L.CallByParam(lua.P{Fn: L.GetGlobal("allow"), NRet: 1, Protect: true})
	allowed := L.ToBool(-1) // want read-missing-result
	L.SetTop(top)
	return allowed
}

func OkHasCountedTheResults(L *lua.LState, script string) lua.LValue {
	top := L.GetTop()
	defer L.SetTop(top)
	if L.DoString(script) != nil || L.GetTop() == top {
		return lua.LNil
	}
	L.CallByParam(lua.P{Fn: L.GetGlobal("loaded")})
	return L.Get(-1)
}
