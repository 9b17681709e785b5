package zerofields

import lua "github.com/yuin/gopher-lua"

type reply struct {
	value   lua.LValue
	err     error
	warning *string
}

func (r reply) push(L *lua.LState) {
	L.Push(r.value)
	if r.err != nil {
		L.Push(lua.LString(r.err.Error()))
	}
}

func (r reply) pushWarning(L *lua.LState) {
	if r.warning != nil {
		L.Push(lua.LString(*r.warning))
	}
}

func okErrorLeftOut(L *lua.LState) int {
	reply{value: lua.LTrue}.push(L)
	return 1
}

func badErrorLeftOut(L *lua.LState) int {
	reply{value: lua.LTrue}.push(L)
	return 2 // want return-too-high
}

func okPointerLeftOut(L *lua.LState) int { // is undecided
	reply{value: lua.LTrue}.pushWarning(L)
	return 0
}
