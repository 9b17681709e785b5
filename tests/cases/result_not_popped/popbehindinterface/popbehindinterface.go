package popbehindinterface

import lua "github.com/yuin/gopher-lua"

type popper interface{ Pop(int) }

func discard(stack popper, n int) { stack.Pop(n) }

func OkPopsBehindAnInterface(L *lua.LState, fn lua.LValue) bool {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	allowed := L.ToBool(-1)
	discard(L, 1)
	return allowed
}
