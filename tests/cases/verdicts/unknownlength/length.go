// Package unknownlength has counts that agree only if something out of sight is as expected.
package unknownlength

import (
	"example.org/luakit"
	lua "github.com/yuin/gopher-lua"
)

// A string has fewer runes than its length.
func okIfItIsASlice(L *lua.LState) int { // is assumed
	items := luakit.Items()
	for range items {
		L.Push(lua.LTrue)
	}
	return len(items)
}

func okIfLuaReturnsAFunction(L *lua.LState) int { // is assumed
	top := L.GetTop()
	L.CallByParam(lua.P{Fn: L.GetGlobal("choose"), NRet: lua.MultRet})
	L.Call(0, lua.MultRet)
	return L.GetTop() - top
}

func okIfLuaReturnsOne(L *lua.LState) int { // is assumed
	L.CallByParam(lua.P{Fn: L.GetGlobal("pair"), NRet: 2})
	L.CallByParam(lua.P{Fn: L.GetGlobal("choose"), NRet: lua.MultRet})
	return 1
}
