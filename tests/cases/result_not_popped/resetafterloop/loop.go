// Package resetafterloop has loops whose results are only removed once they are over.
package resetafterloop

import lua "github.com/yuin/gopher-lua"

type Host struct{ L *lua.LState }

func (h *Host) BadResetsTooLate(lines []string) (kept int) {
	defer h.L.SetTop(h.L.GetTop())
	for _, line := range lines {
		h.L.CallByParam(lua.P{Fn: h.L.GetGlobal("keep"), NRet: 1}, lua.LString(line)) // want result-not-popped
		if h.L.ToBool(-1) {
			kept++
		}
	}
	return kept
}

func (h *Host) OkCollects(hooks []lua.LValue) (values []lua.LValue) { // caller is balanced
	top := h.L.GetTop()
	for _, hook := range hooks {
		h.L.CallByParam(lua.P{Fn: hook, NRet: 1})
	}
	for at := top + 1; at <= h.L.GetTop(); at++ {
		values = append(values, h.L.Get(at))
	}
	h.L.SetTop(top)
	return values
}

func BadIgnoresResultsOnANewState(lines []string) {
	L := lua.NewState()
	defer L.Close()
	for _, line := range lines {
		L.CallByParam(lua.P{Fn: L.GetGlobal("note"), NRet: 1}, lua.LString(line)) // want result-not-popped
	}
}

func OkOpensLibraries(libraries []lua.LGFunction) *lua.LState { // caller is assumed
	L := lua.NewState()
	for _, open := range libraries {
		L.CallByParam(lua.P{Fn: L.NewFunction(open), NRet: 1})
	}
	return L
}
