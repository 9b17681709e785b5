package channelloop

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

func (h *Host) OkBatchFromChannel(jobs <-chan string) (out []lua.LValue) {
	n := 0
	for job := range jobs {
		h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1}, lua.LString(job))
		n++
		if n == 8 {
			break
		}
	}
	for i := -n; i < 0; i++ {
		out = append(out, h.L.Get(i))
	}
	h.L.Pop(n)
	return out
}

func (h *Host) OkArgumentsFromChannel(args <-chan string) {
	h.L.Push(h.fn)
	n := 0
	for arg := range args {
		h.L.Push(lua.LString(arg))
		n++
	}
	h.L.Call(n, 0)
}
