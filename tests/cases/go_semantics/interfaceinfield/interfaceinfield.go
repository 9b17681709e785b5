package interfaceinfield

import lua "github.com/yuin/gopher-lua"

type stack interface{ Push(lua.LValue) }

type writer struct{ out stack }

func (w writer) flag(b bool) { w.out.Push(lua.LBool(b)) }

func okInterfaceInField(L *lua.LState) int {
	writer{L}.flag(true)
	return 1
}
