package counts

import lua "github.com/yuin/gopher-lua"

func (h *Host) okFieldsAssigned() lua.LValue {
	var p lua.P
	p.Fn = h.fn
	p.NRet = 1
	h.vm.CallByParam(p)
	defer h.vm.Pop(1)
	return h.vm.Get(-1)
}

func (h *Host) badFieldNeverAssigned() lua.LValue {
	var p lua.P
	p.Fn = h.fn
	h.vm.CallByParam(p)
	return h.vm.Get(-1) // want read-missing-result
}

func (h *Host) okCountRaisedLater() lua.LValue {
	p := lua.P{Fn: h.fn}
	h.vm.CallByParam(p)
	p.NRet = 1
	h.vm.CallByParam(p)
	defer h.vm.Pop(p.NRet)
	return h.vm.Get(-1)
}

func (h *Host) okPointer() lua.LValue {
	p := &lua.P{Fn: h.fn, NRet: 1}
	h.vm.CallByParam(*p)
	defer h.vm.Pop(1)
	return h.vm.Get(-1)
}

func expectOne(p *lua.P) { p.NRet = 1 }

func (h *Host) okCountSetByHelper() lua.LValue {
	p := lua.P{Fn: h.fn}
	expectOne(&p)
	h.vm.CallByParam(p)
	defer h.vm.Pop(1)
	return h.vm.Get(-1)
}

func guarded(fn lua.LValue, n int) lua.P {
	return lua.P{Fn: fn, NRet: n, Protect: true}
}

func (h *Host) okBuiltByHelper() lua.LValue {
	if h.vm.CallByParam(guarded(h.fn, 1)) != nil {
		return lua.LNil
	}
	defer h.vm.Pop(1)
	return h.vm.Get(-1)
}

type Prepared struct {
	vm   *lua.LState
	call lua.P
}

func (p *Prepared) okKeptInField() (lua.LValue, error) {
	if err := p.vm.CallByParam(p.call); err != nil {
		return nil, err
	}
	defer p.vm.Pop(1)
	return p.vm.Get(-1), nil
}

func (h *Host) okGivenByCaller(p lua.P) error {
	if err := h.vm.CallByParam(p); err != nil {
		return err
	}
	h.vm.Pop(p.NRet)
	return nil
}
