// Package replacedstate puts another state in the place of the one in use.
package replacedstate

import (
	lua "github.com/yuin/gopher-lua"
)

type H struct {
	L     *lua.LState
	spare *lua.LState
	n     int
}

func (h *H) reset() { h.L = lua.NewState() }

func (h *H) BadPopsANewState(fn lua.LValue) { // caller is undecided
	h.L.CallByParam(lua.P{Fn: fn, NRet: 1})
	h.reset()
	h.L.Pop(1)
}

var cur, other *lua.LState

func next(p **lua.LState) { *p = other }

func badPushesAfterAStoreThroughAPointer(L *lua.LState) int {
	next(&L)
	L.Push(lua.LTrue) // want captured-state
	return 1
}
