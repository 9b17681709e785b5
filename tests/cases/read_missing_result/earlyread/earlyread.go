package earlyread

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

func (h *Host) OkEarlyReadTwo() (lua.LValue, lua.LValue, error) {
	err := h.L.CallByParam(lua.P{Fn: h.fn, NRet: 2, Protect: true})
	a, b := h.L.Get(-2), h.L.Get(-1)
	if err != nil {
		return nil, nil, err
	}
	h.L.Pop(2)
	return a, b, nil
}
