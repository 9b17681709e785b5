package complementarytests

import lua "github.com/yuin/gopher-lua"

func okUnsignedIsNotNegative(L *lua.LState) int {
	n := uint(L.CheckInt(1))
	switch {
	case n == 0:
		L.Push(lua.LFalse)
	case n > 0:
		L.Push(lua.LTrue)
	}
	return 1
}

func okFloatTrichotomy(L *lua.LState) int {
	x := L.CheckNumber(1)
	switch {
	case x < 0.0:
		L.Push(lua.LNumber(-1))
	case x >= 0:
		L.Push(lua.LNumber(1))
	}
	return 1
}

func okStringOrder(L *lua.LState) int {
	v := L.CheckString(1)
	if v < "m" {
		L.Push(lua.LNumber(1))
	} else if v >= "m" {
		L.Push(lua.LNumber(2))
	}
	return 1
}
