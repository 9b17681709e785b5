// Package storedsettings calls Lua with settings or a state that it does not make itself.
package storedsettings

import (
	"context"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"
)

type Host struct {
	L   *lua.LState
	p   lua.P
	cur atomic.Pointer[lua.LState]
}

func (h *Host) OkStoredP() bool { // caller is undecided
	h.L.CallByParam(h.p)
	defer h.L.Pop(1)
	return h.L.ToBool(-1)
}

func OkParamP(L *lua.LState, p lua.P) bool { // caller is undecided
	L.CallByParam(p)
	defer L.Pop(1)
	return L.ToBool(-1)
}

func (h *Host) OkAtomic(fn lua.LValue) bool { // caller is undecided
	h.cur.Load().CallByParam(lua.P{Fn: fn, NRet: 1})
	defer h.cur.Load().Pop(1)
	return h.cur.Load().ToBool(-1)
}

func OkCtx(ctx context.Context, fn lua.LValue) bool { // caller is undecided
	ctx.Value("L").(*lua.LState).CallByParam(lua.P{Fn: fn, NRet: 1})
	v := ctx.Value("L").(*lua.LState).ToBool(-1)
	ctx.Value("L").(*lua.LState).Pop(1)
	return v
}

func (h *Host) BadExpectsAFailure() bool {
	if err := h.L.CallByParam(h.p); err != nil {
		println(err.Error())
	}
	defer h.L.Pop(1)
	return h.L.ToBool(-1) // want read-missing-result
}
