// Package madeonfirstuse makes a state only if it has none yet, so the state lives on.
package madeonfirstuse

import lua "github.com/yuin/gopher-lua"

type Host struct {
	vm     *lua.LState
	byUser map[string]*lua.LState
}

func (h *Host) BadMadeInPlace(f lua.LValue) string { // caller is faulty
	if h.vm == nil {
		h.vm = lua.NewState()
	}
	h.vm.CallByParam(lua.P{Fn: f, NRet: 1}) // want result-not-popped
	return h.vm.ToString(-1)
}

func (h *Host) state() *lua.LState {
	if h.vm == nil {
		h.vm = lua.NewState()
	}
	return h.vm
}

func (h *Host) BadMadeByAGetter(f lua.LValue) string { // caller is faulty
	L := h.state()
	L.CallByParam(lua.P{Fn: f, NRet: 1}) // want result-not-popped
	return L.ToString(-1)
}

func (h *Host) BadKeptInAMap(user string, f lua.LValue) string { // caller is faulty
	L, ok := h.byUser[user]
	if !ok {
		L = lua.NewState()
		h.byUser[user] = L
	}
	L.CallByParam(lua.P{Fn: f, NRet: 1}) // want result-not-popped
	return L.ToString(-1)
}

func (h *Host) OkPops(f lua.LValue) string { // caller is balanced
	L := h.state()
	L.CallByParam(lua.P{Fn: f, NRet: 1})
	defer L.Pop(1)
	return L.ToString(-1)
}

type OneShot struct{ vm *lua.LState }

func (o *OneShot) OkAlwaysMakesAnother(f lua.LValue) string { // caller is discarded
	if o.vm == nil {
		o.vm = lua.NewState()
	}
	o.vm.CallByParam(lua.P{Fn: f, NRet: 1})
	text := o.vm.ToString(-1)
	o.vm = lua.NewState()
	return text
}

type Recycler struct{ vm *lua.LState }

func (r *Recycler) OkStartsAfreshWhenFull(f lua.LValue) string { // caller is assumed
	if r.vm == nil || r.vm.GetTop() > 64 {
		r.vm = lua.NewState()
	}
	r.vm.CallByParam(lua.P{Fn: f, NRet: 1})
	return r.vm.ToString(-1)
}
