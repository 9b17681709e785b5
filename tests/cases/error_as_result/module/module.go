package module

import (
	"os"

	lua "github.com/yuin/gopher-lua"
)

func okRead(L *lua.LState) int {
	text, err := os.ReadFile(L.CheckString(1))
	if err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 2
	}
	L.Push(lua.LString(text))
	return 1
}

// The script takes the message for the link's target.
func badReadLink(L *lua.LState) int {
	if _, err := os.Lstat(L.CheckString(1)); err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 2
	}
	target, err := os.Readlink(L.CheckString(1))
	if err != nil {
		L.Push(lua.LString(err.Error()))
		return 1 // want error-as-result
	}
	L.Push(lua.LString(target))
	return 1
}

// The only result is the error, if there is one.
func okRemove(L *lua.LState) int {
	if err := os.Remove(L.CheckString(1)); err != nil {
		L.Push(lua.LString(err.Error()))
		return 1
	}
	return 0
}

func divide(L *lua.LState) int {
	L.Push(lua.LNumber(L.CheckInt(1) / 2))
	L.Push(L.NewTable())
	return 2
}

// The last result is on top, so each read meets the other's type.
func badReversed(L *lua.LState) (int, *lua.LTable) {
	L.CallByParam(lua.P{Fn: L.NewFunction(divide), NRet: 2}, lua.LNumber(8))
	half, details := L.ToInt(-1), L.ToTable(-2) // want result-order
	L.Pop(2)
	return half, details
}

func okInOrder(L *lua.LState) (int, *lua.LTable) {
	L.CallByParam(lua.P{Fn: L.NewFunction(divide), NRet: 2}, lua.LNumber(8))
	half, details := L.ToInt(-2), L.ToTable(-1)
	L.Pop(2)
	return half, details
}
