package counts

import lua "github.com/yuin/gopher-lua"

func badPopsWhenTheHookIsUndefined(L *lua.LState) lua.LValue {
	if hook := L.GetGlobal("hook"); hook != lua.LNil {
		L.CallByParam(lua.P{Fn: hook, NRet: 1})
	}
	result := L.Get(-1)
	L.Pop(1) // want pop-underflow
	return result
}

func okPushesADefaultWhenUndefined(L *lua.LState) lua.LValue {
	if hook := L.GetGlobal("hook"); hook != lua.LNil {
		L.CallByParam(lua.P{Fn: hook, NRet: 1})
	} else {
		L.Push(lua.LFalse)
	}
	defer L.Pop(1)
	return L.Get(-1)
}

func okPopsUnderTheSameCondition(L *lua.LState, hook *lua.LFunction) (result lua.LValue) {
	if hook != nil {
		L.CallByParam(lua.P{Fn: hook, NRet: 1})
	}
	println("called")
	if hook != nil {
		result = L.Get(-1)
		L.Pop(1)
	}
	return result
}

func okRetriesAtLeastOnce(L *lua.LState, hook *lua.LFunction, attempts int) {
	for i := 0; i < attempts; i++ {
		if L.CallByParam(lua.P{Fn: hook, NRet: 1, Protect: true}) == nil {
			break
		}
		if i == attempts-1 {
			return
		}
	}
	L.Pop(1)
}
