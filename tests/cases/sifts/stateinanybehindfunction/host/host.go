package host

import (
	lua "github.com/yuin/gopher-lua"
)

type Host struct {
	vm any
}

func state(h *Host) *lua.LState {
	return h.vm.(*lua.LState)
}

func Run(h *Host) {
	L := state(h)
	L.Push(L.GetGlobal("f"))
	L.Call(0, 0)
}

func Drop(h *Host) {
	state(h).Pop(1)
}
