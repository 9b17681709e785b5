package resetindirectly

import lua "github.com/yuin/gopher-lua"

type Frame struct{ vm *lua.LState }

func (f *Frame) OkResetThroughAlias(fn lua.LValue) bool {
	f.vm.CallByParam(lua.P{Fn: fn, NRet: 1})
	return f.vm.ToBool(-1)
}

type Tick struct{ state *lua.LState }

func (f *Tick) OkResetThroughHelper(fn lua.LValue) bool {
	f.state.CallByParam(lua.P{Fn: fn, NRet: 1})
	return f.state.ToBool(-1)
}

func (f *Frame) End() {
	L := f.vm
	L.SetTop(0)
}

func clearStack(L *lua.LState) { L.SetTop(0) }

func (f *Tick) End() { clearStack(f.state) }
