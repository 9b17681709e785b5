// Package swappedstate has helpers that put another state in a field or a variable.
package swappedstate

import (
	lua "github.com/yuin/gopher-lua"
)

type H struct {
	L     *lua.LState
	spare *lua.LState
	n     int
}

func (h *H) swap() { h.L, h.spare = h.spare, h.L }

func (h *H) reload() { h.n++; h.swap() }

func (h *H) BadPopsTheOtherState(fn lua.LValue) { // caller is assumed
	h.L.CallByParam(lua.P{Fn: fn, NRet: 1})
	h.swap()
	h.L.Pop(1)
}

func (h *H) BadSwapsTwoCallsDown(fn lua.LValue) { // caller is assumed
	h.L.CallByParam(lua.P{Fn: fn, NRet: 1})
	h.reload()
	h.L.Pop(1)
}

func (h *H) badPushesOnTheOtherState(L *lua.LState) int {
	h.L = L
	h.swap()
	h.L.Push(lua.LTrue) // want captured-state
	return 1
}

var cur, other *lua.LState

func flip() { cur, other = other, cur }

func BadPopsAnotherVariable(fn lua.LValue) { // caller is assumed
	cur.CallByParam(lua.P{Fn: fn, NRet: 1})
	flip()
	cur.Pop(1)
}

func badPushesOnAnotherVariable(L *lua.LState) int {
	cur = L
	flip()
	cur.Push(lua.LTrue) // want captured-state
	return 1
}

func (h *H) OkSwapsFirst(fn lua.LValue) { // caller is balanced
	h.swap()
	h.L.CallByParam(lua.P{Fn: fn, NRet: 1})
	h.L.Pop(1)
}

func (h *H) OkPopsUnderItsNewName(fn lua.LValue) { // caller is balanced
	h.L.CallByParam(lua.P{Fn: fn, NRet: 1})
	h.swap()
	h.spare.Pop(1)
}
