// The state is reached through a getter.
package getters

import lua "github.com/yuin/gopher-lua"

func ask(L *lua.LState) lua.LValue { // caller is assumed
	L.CallByParam(lua.P{Fn: L.GetGlobal("f"), NRet: 1})
	return L.Get(-1)
}

type engine struct{ vm *lua.LState }

func (e *engine) State() *lua.LState { return e.vm }

func (e *engine) OkIsResetThroughItsGetter() lua.LValue { // caller is assumed
	e.vm.CallByParam(lua.P{Fn: e.vm.GetGlobal("f"), NRet: 1})
	return e.vm.Get(-1)
}

func Recycle(e *engine) { e.State().SetTop(0) }

type tenant interface{ Script() *lua.LState }

type shop struct{ vm *lua.LState }

func (s *shop) Script() *lua.LState { return s.vm }

func (s *shop) OkIsResetThroughTheInterface() lua.LValue { return ask(s.vm) }

func EndRequest(t tenant) { t.Script().SetTop(0) }
