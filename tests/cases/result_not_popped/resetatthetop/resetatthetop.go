package resetatthetop

import lua "github.com/yuin/gopher-lua"

type Menu struct{ inner *Menu }

type Host struct{ vm *lua.LState }

func shows(L *lua.LState) bool { // caller is hands-over
	L.CallByParam(lua.P{Fn: L.GetGlobal("shows"), NRet: 1})
	return L.ToBool(-1)
}

func draw(L *lua.LState, menu *Menu, depth int) {
	if depth == 0 {
		defer L.SetTop(L.GetTop())
	}
	if menu.inner == nil {
		shows(L)
		return
	}
	indent(L, menu, depth)
}

func indent(L *lua.LState, menu *Menu, depth int) { draw(L, menu.inner, depth+1) }

func (h *Host) OkDraw(menu *Menu) { draw(h.vm, menu, 0) }

func (h *Host) finish() error { return h.vm.PCall(0, 0, nil) }

func (h *Host) OkLeavesTheCallToAHelper() error {
	h.vm.Push(h.vm.GetGlobal("main"))
	defer func() { _ = recover() }()
	return h.finish()
}
