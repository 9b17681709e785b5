// Package converters calls converters that are out of sight. Each callback is right
// if they leave the stack alone, which is an assumption.
package converters

import (
	"example.org/convert"
	lua "github.com/yuin/gopher-lua"
)

func okConvertsItsResult(L *lua.LState) int { // is assumed
	L.Push(convert.ToLua(L, 1))
	return 1
}

func okFillsATable(L *lua.LState) int { // is assumed
	table := L.NewTable()
	for _, name := range []string{"a", "b"} {
		table.RawSetString(name, convert.ToLua(L, name))
	}
	L.Push(table)
	return 1
}

func okConvertsAboveAResult(L *lua.LState) int { // is assumed
	L.Push(lua.LNil)
	L.Push(convert.ToLua(L, 1))
	return 2
}

func pushConverted(L *lua.LState, value any) {
	L.Push(convert.ToLua(L, value))
}

func okHelperConvertsFirst(L *lua.LState) int { // is assumed
	pushConverted(L, 1)
	L.Push(lua.LNil)
	return 2
}

func okHelperConvertsSecond(L *lua.LState) int { // is assumed
	L.Push(lua.LNil)
	pushConverted(L, 1)
	return 2
}

func okConvertsEach(L *lua.LState) int { // is assumed
	names := convert.Names()
	for _, name := range names {
		L.Push(convert.ToLua(L, name))
	}
	return len(names)
}

func okMeasuresAroundIt(L *lua.LState) int { // is assumed
	base := L.GetTop()
	L.Push(convert.ToLua(L, 1))
	return L.GetTop() - base
}

func okOnlyChecksItsError(L *lua.LState) int { // is assumed
	convert.Must(convert.Prepare(L))
	L.Push(lua.LTrue)
	return 1
}

func badConvertsAndForgets(L *lua.LState) int {
	L.Push(convert.ToLua(L, 1))
	return 0 // want return-too-low
}
