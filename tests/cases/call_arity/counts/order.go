package counts

import lua "github.com/yuin/gopher-lua"

func (h *Host) okThreeResults() (int, string, bool) {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: 3})
	code, body, done := h.vm.ToInt(-3), h.vm.ToString(-2), h.vm.ToBool(-1)
	h.vm.Pop(3)
	return code, body, done
}

func (h *Host) badMiddleTwice() (int, string, bool) {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: 3})
	code := h.vm.ToInt(-2)
	body := h.vm.ToString(-2) // want result-order
	done := h.vm.ToBool(-1)
	h.vm.Pop(3)
	return code, body, done
}

func (h *Host) okIgnoresOneResult() string {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: 2})
	body := h.vm.ToString(-2)
	h.vm.Pop(2)
	return body
}

func (h *Host) okOneSlotTwoWays() (string, bool) {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: 2})
	defer h.vm.Pop(2)
	text, isText := h.vm.Get(-2).(lua.LString)
	number, _ := h.vm.Get(-2).(lua.LNumber)
	if isText {
		return string(text), h.vm.ToBool(-1)
	}
	return number.String(), false
}

func (h *Host) take() lua.LValue {
	value := h.vm.Get(-1)
	h.vm.Pop(1)
	return value
}

func (h *Host) okTakesBoth() (lua.LValue, lua.LValue) {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: 2})
	reason := h.take()
	value := h.take()
	return value, reason
}

func (h *Host) okRemovesBetweenReads() (lua.LValue, lua.LValue) {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: 2})
	reason := h.vm.Get(-1)
	h.vm.Remove(-1)
	value := h.vm.Get(-1)
	h.vm.Remove(h.vm.GetTop())
	return value, reason
}

func (h *Host) badDeferredPopsComeTooLate() (lua.LValue, lua.LValue) {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: 2})
	reason := h.vm.Get(-1)
	defer h.vm.Pop(1)
	value := h.vm.Get(-1) // want result-order
	defer h.vm.Pop(1)
	return value, reason
}

func (h *Host) badIndexStaleAfterPop() (lua.LValue, lua.LValue) {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: 2})
	reason := h.vm.Get(-1)
	h.vm.Pop(1)
	value := h.vm.Get(-2) // want read-missing-result
	h.vm.Pop(1)
	return value, reason
}

func (h *Host) badReadsAfterPop() lua.LValue {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: 1})
	h.vm.Pop(1)
	return h.vm.Get(-1) // want read-missing-result
}
