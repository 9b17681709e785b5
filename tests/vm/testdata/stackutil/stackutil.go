// Package stackutil holds the helpers that test programs find in another package.
package stackutil

import lua "github.com/yuin/gopher-lua"

func PushAll(L *lua.LState, values ...lua.LValue) {
	for _, value := range values {
		L.Push(value)
	}
}

func Fail(L *lua.LState, message string) int {
	L.Push(lua.LNil)
	L.Push(lua.LString(message))
	return 2
}

func Refuse(L *lua.LState, what string) {
	L.RaiseError("%s is refused", what)
}

func Take(L *lua.LState) lua.LValue {
	value := L.Get(-1)
	L.Pop(1)
	return value
}
