// Package callers has a function for each verdict that a caller of Lua can get.
package callers

import (
	"example.org/luakit"
	lua "github.com/yuin/gopher-lua"
)

type Host struct {
	L  *lua.LState
	fn lua.LValue
}

func (h *Host) call() { // caller is hands-over
	h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1})
}

func (h *Host) OkPops() bool { // caller is balanced
	h.call()
	defer h.L.Pop(1)
	return h.L.ToBool(-1)
}

func (h *Host) BadNeverPops() bool { // caller is faulty
	h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1}) // want result-not-popped
	return h.L.ToBool(-1)
}

func OkClosesItsState(fn lua.LValue) bool { // caller is discarded
	L := lua.NewState()
	defer L.Close()
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

func (h *Host) OkRunsAScript(script string) error { // caller is assumed
	return h.L.DoString(script)
}

func OkGivesTheStateAway(L *lua.LState, fn lua.LValue) bool { // caller is undecided
	defer luakit.Release(L)
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

func OkLeavesTheResultToOtherModules(L *lua.LState, fn lua.LValue) { // caller is assumed
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
}

func (h *Host) PushesOneTooMany() {
	h.L.Push(h.fn) // want result-not-popped
	h.L.Push(h.fn)
	h.L.Call(0, 0)
}
