package counts

import lua "github.com/yuin/gopher-lua"

const (
	none = iota
	single
	pair
)

type Host struct {
	vm *lua.LState
	fn *lua.LFunction
}

func (h *Host) okConstant() (string, string) {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: pair})
	defer h.vm.Pop(pair)
	return h.vm.ToString(-pair), h.vm.ToString(-single)
}

func (h *Host) badConstant() (string, string) {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: single})
	defer h.vm.Pop(single)
	return h.vm.ToString(-pair), h.vm.ToString(-single) // want read-missing-result
}

func (h *Host) badConstantZero() {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: none})
	h.vm.Pop(1) // want pop-underflow
}

func (h *Host) okVariable(n int) []lua.LValue {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: n})
	values := make([]lua.LValue, n)
	for i := range values {
		values[i] = h.vm.Get(i - n)
	}
	h.vm.Pop(n)
	return values
}

func (h *Host) okVariablePoppedOneByOne(n int) []lua.LValue {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: n})
	values := make([]lua.LValue, n)
	for i := n - 1; i >= 0; i-- {
		values[i] = h.vm.Get(-1)
		h.vm.Pop(1)
	}
	return values
}

func (h *Host) badVariableNeverPopped(n int) []lua.LValue {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: n}) // want result-not-popped
	values := make([]lua.LValue, n)
	for i := range values {
		values[i] = h.vm.Get(i - n)
	}
	return values
}

func (h *Host) badVariablePopsOneMore(n int) {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: n})
	h.vm.Pop(n + 1) // want pop-underflow
}

func (h *Host) okCountFromFlag(wanted bool) lua.LValue {
	n := 0
	if wanted {
		n = 1
	}
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: n})
	if !wanted {
		return lua.LNil
	}
	defer h.vm.Pop(1)
	return h.vm.Get(-1)
}

func (h *Host) okCountFromTargets(targets ...*string) {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: len(targets)})
	for _, target := range targets {
		*target = h.vm.ToString(-1)
		h.vm.Pop(1)
	}
}

func (h *Host) okMultRet() []lua.LValue {
	base := h.vm.GetTop()
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: lua.MultRet})
	var values []lua.LValue
	for i := base + 1; i <= h.vm.GetTop(); i++ {
		values = append(values, h.vm.Get(i))
	}
	h.vm.Pop(h.vm.GetTop() - base)
	return values
}

func (h *Host) okMultRetPopsWhatItRead() []lua.LValue {
	base := h.vm.GetTop()
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: lua.MultRet})
	var values []lua.LValue
	for i := base + 1; i <= h.vm.GetTop(); i++ {
		values = append(values, h.vm.Get(i))
	}
	h.vm.Pop(len(values))
	return values
}

func (h *Host) badMultRetNeverPopped() []lua.LValue {
	base := h.vm.GetTop()
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: lua.MultRet}) // want result-not-popped
	var values []lua.LValue
	for i := base + 1; i <= h.vm.GetTop(); i++ {
		values = append(values, h.vm.Get(i))
	}
	return values
}

// Pop(MultRet) is Pop(-1).
func (h *Host) badPopsMultRet() lua.LValue {
	h.vm.CallByParam(lua.P{Fn: h.fn, NRet: lua.MultRet}) // want result-not-popped
	defer h.vm.Pop(lua.MultRet)
	return h.vm.Get(-1)
}

func (h *Host) okOmitted() error {
	return h.vm.CallByParam(lua.P{Fn: h.fn, Protect: true})
}
