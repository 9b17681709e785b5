package resetafterloop

import lua "github.com/yuin/gopher-lua"

func (h *Host) note(line string) {
	h.L.CallByParam(lua.P{Fn: h.L.GetGlobal("note"), NRet: 1}, lua.LString(line)) // want result-not-popped
}

func (h *Host) noteAll(lines []string) {
	for _, line := range lines {
		h.note(line)
	}
	h.L.SetTop(0)
}

func (h *Host) BadHasAHelperThatResetsTooLate(lines []string) { h.noteAll(lines) }
