// Package lentliteral calls Lua in a literal that a callback gives to a helper.
package lentliteral

import lua "github.com/yuin/gopher-lua"

var entries = map[string]lua.LValue{}

func change(key string, by func(lua.LValue) lua.LValue) { entries[key] = by(entries[key]) }

func badPopsAnArgument(L *lua.LState) int {
	key, fn := L.CheckString(1), L.CheckFunction(2)
	change(key, func(old lua.LValue) lua.LValue {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}, old)
		value := L.Get(-1)
		L.Pop(2) // want pop-underflow
		return value
	})
	return 0
}

func okPopsItsOwnArgument(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1})
	entries["last"] = L.Get(-1)
	L.Pop(2)
	return 0
}
