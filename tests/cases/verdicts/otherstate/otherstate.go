// The VM clears only the state that runs a callback.
package otherstate

import lua "github.com/yuin/gopher-lua"

var rules = lua.NewState()

func onItsOwn(L *lua.LState) int { // caller is discarded
	L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1})
	L.Push(lua.LBool(L.ToBool(-1)))
	return 1
}

func onAnother(L *lua.LState) int { // caller is assumed
	rules.CallByParam(lua.P{Fn: rules.GetGlobal("allow"), NRet: 1})
	L.Push(rules.Get(-1))
	return 1
}

func scriptOnAnother(L *lua.LState) int { // caller is assumed
	if err := rules.DoFile(L.CheckString(1)); err != nil {
		L.RaiseError("%v", err)
	}
	return 0
}

func onANewOne(L *lua.LState) int { // caller is discarded
	inner := lua.NewState()
	inner.CallByParam(lua.P{Fn: inner.GetGlobal("f"), NRet: 1})
	L.Push(lua.LBool(inner.ToBool(-1)))
	return 1
}

func allows() bool { // caller is assumed
	rules.CallByParam(lua.P{Fn: rules.GetGlobal("allow"), NRet: 1})
	return rules.ToBool(-1)
}

func throughHelper(L *lua.LState) int {
	L.Push(lua.LBool(allows()))
	return 1
}

var Exports = []lua.LGFunction{onItsOwn, onAnother, scriptOnAnother, onANewOne, throughHelper}
