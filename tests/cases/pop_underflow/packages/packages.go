package packages

import (
	lua "github.com/yuin/gopher-lua"

	"example.com/cases/pop_underflow/packages/host"
	"example.com/cases/pop_underflow/packages/pool"
)

func okPoolResets(states *pool.Pool, fn lua.LValue) bool {
	L := states.Get()
	defer states.Put(L)
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

func okTakesBoth(h *host.Host) (value, reason lua.LValue) {
	if h.Invoke("lookup") != nil {
		return nil, nil
	}
	reason = h.Take()
	return h.Take(), reason
}

func okPopsTheConstant(h *host.Host) lua.LValue {
	if h.Invoke("lookup") != nil {
		return nil
	}
	defer h.Lua.Pop(host.Results)
	return h.Lua.Get(-host.Results)
}

func badPopsThree(h *host.Host) {
	if h.Invoke("lookup") == nil {
		h.Lua.Pop(host.Results + 1) // want pop-underflow
	}
}
