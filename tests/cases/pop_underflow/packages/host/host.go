package host

import . "github.com/yuin/gopher-lua"

const Results = 2

type Host struct{ Lua *LState }

func (h *Host) Invoke(name string, args ...LValue) error {
	return h.Lua.CallByParam(P{Fn: h.Lua.GetGlobal(name), NRet: Results, Protect: true}, args...)
}

func (h *Host) Take() LValue {
	defer h.Lua.Pop(1)
	return h.Lua.Get(-1)
}
