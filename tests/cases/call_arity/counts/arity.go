package counts

import lua "github.com/yuin/gopher-lua"

func (h *Host) okSpread(args []lua.LValue) error {
	h.vm.Push(h.fn)
	for _, arg := range args {
		h.vm.Push(arg)
	}
	return h.vm.PCall(len(args), 0, nil)
}

func (h *Host) badCountsTheFunction(args []lua.LValue) error {
	h.vm.Push(h.fn)
	for _, arg := range args {
		h.vm.Push(arg)
	}
	return h.vm.PCall(len(args)+1, 0, nil) // want call-arity
}

func (h *Host) okMethodCall(self *lua.LTable, args []lua.LValue) error {
	h.vm.Push(h.vm.GetField(self, "update"))
	h.vm.Push(self)
	for _, arg := range args {
		h.vm.Push(arg)
	}
	return h.vm.PCall(len(args)+1, 0, nil)
}

func (h *Host) okOptionalArgument(detail string) error {
	h.vm.Push(h.fn)
	nargs := 0
	if detail != "" {
		h.vm.Push(lua.LString(detail))
		nargs++
	}
	return h.vm.PCall(nargs, 0, nil)
}

func (h *Host) badOptionalArgument(detail string) error {
	h.vm.Push(h.fn)
	if detail != "" {
		h.vm.Push(lua.LString(detail))
	}
	return h.vm.PCall(1, 0, nil) // want call-arity
}

func (h *Host) badSkipsUnknownTypes(args []any) error {
	h.vm.Push(h.fn)
	for _, arg := range args {
		switch arg := arg.(type) {
		case string:
			h.vm.Push(lua.LString(arg))
		case int:
			h.vm.Push(lua.LNumber(arg))
		}
	}
	return h.vm.PCall(len(args), 0, nil) // want call-arity
}

func (h *Host) okCountFromTop(args map[string]string) error {
	base := h.vm.GetTop()
	h.vm.Push(h.fn)
	for key, value := range args {
		if value != "" {
			h.vm.Push(lua.LString(key))
		}
	}
	return h.vm.PCall(h.vm.GetTop()-base-1, 0, nil)
}

// The inner call's result is the outer call's argument.
func (h *Host) okNestedCalls(inner *lua.LFunction) {
	h.vm.Push(h.fn)
	h.vm.Push(inner)
	h.vm.Push(lua.LNumber(1))
	h.vm.Call(1, 1)
	h.vm.Call(1, 0)
}

func (h *Host) okCallsTheResult() {
	h.vm.Push(h.fn)
	h.vm.Call(0, 1)
	h.vm.Push(lua.LString("start"))
	h.vm.Call(1, 0)
}

func (h *Host) okFunctionInsertedBelow() {
	h.vm.Push(lua.LNumber(1))
	h.vm.Push(lua.LNumber(2))
	h.vm.Insert(h.fn, h.vm.GetTop()-1)
	h.vm.Call(2, 0)
}

// GetGlobal returns the function; unlike its C namesake, it pushes nothing.
func badFunctionNotPushed() {
	L := lua.NewState()
	defer L.Close()
	L.GetGlobal("main")
	L.Push(lua.LNumber(1))
	L.Call(1, 0) // want call-arity
}

func (h *Host) badCountsSwapped() lua.LValue {
	h.vm.Push(h.fn)
	h.vm.Push(lua.LNumber(1))
	h.vm.Push(lua.LNumber(2))
	h.vm.Call(1, 2) // want call-arity
	defer h.vm.Pop(1)
	return h.vm.Get(-1)
}

func (h *Host) finish(nargs int) error { return h.vm.PCall(nargs, 0, nil) }

func (h *Host) okHelperCalls() error {
	h.vm.Push(h.fn)
	h.vm.Push(lua.LTrue)
	return h.finish(1)
}

func okOpensLibraries() *lua.LState {
	L := lua.NewState(lua.Options{SkipOpenLibs: true})
	for name, open := range map[string]lua.LGFunction{
		lua.BaseLibName: lua.OpenBase,
		lua.TabLibName:  lua.OpenTable,
	} {
		L.Push(L.NewFunction(open))
		L.Push(lua.LString(name))
		L.Call(1, 0)
	}
	return L
}
