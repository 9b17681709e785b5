// Package latercall has a path, which cannot happen, that reads the result that is missed.
package latercall

import lua "github.com/yuin/gopher-lua"

func BadReadsTheFirstTwice(L *lua.LState, mode int) (name, kind, size lua.LValue) {
	defer L.SetTop(L.GetTop())
	L.CallByParam(lua.P{Fn: L.GetGlobal("describe"), NRet: 2})
	name = L.Get(-2)
	kind = L.Get(-2) // want result-order
	if mode == 1 {
		L.CallByParam(lua.P{Fn: L.GetGlobal("measure"), NRet: 1})
	}
	if mode == 1 {
		size = L.Get(-1)
	}
	return name, kind, size
}
