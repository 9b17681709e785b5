// Package unseenhelpers shows that neither the name of a helper out of sight, nor
// its use elsewhere, says what it pushes.
package unseenhelpers

import (
	"example.org/luakit"
	lua "github.com/yuin/gopher-lua"
)

func okChecksAndPushes(L *lua.LState) int { // is assumed
	row := luakit.CheckRow(L, 1)
	L.Push(lua.LString(row.Name))
	return 1
}

func badChecksAndForgets(L *lua.LState) int { // is undecided
	row := luakit.CheckRow(L, 1)
	println(row.Name)
	return 1
}

func okActsAndPushes(L *lua.LState) int { // is assumed
	luakit.Reply(L)
	L.Push(lua.LTrue)
	return 1
}

func okActsOnly(L *lua.LState) int { // is undecided
	luakit.Reply(L)
	return 1
}

func okPushesOnAnUnknownObject(L *lua.LState) int { // is undecided
	luakit.Main().Push(lua.LNil)
	return 1
}

func okReturnsAResultAsOneOfItsValues(L *lua.LState) int { // is assumed
	L.CallByParam(lua.P{Fn: L.GetGlobal("first"), NRet: 1})
	names := luakit.Names()
	for i := len(names) - 2; i >= 0; i-- {
		L.Push(lua.LString(names[i]))
	}
	return len(names)
}
