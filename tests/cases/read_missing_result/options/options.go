package options

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
)

type Host struct {
	L    *lua.LState
	fn   lua.LValue
	mu   sync.Mutex
	last error
}

type option func(*lua.P)

func (h *Host) OkOptions(options ...option) []lua.LValue { // caller is undecided
	p := lua.P{Fn: h.fn}
	for _, o := range options {
		o(&p)
	}
	h.L.CallByParam(p)
	out := make([]lua.LValue, p.NRet)
	for i := range out {
		out[i] = h.L.Get(i - p.NRet)
	}
	h.L.Pop(p.NRet)
	return out
}
