// Package inaloop checks the types of its arguments in a loop.
package inaloop

import lua "github.com/yuin/gopher-lua"

func expect(L *lua.LState, kinds ...lua.LValueType) {
	for i, kind := range kinds {
		L.CheckType(i+1, kind)
	}
}

func okCheckedByAHelper(L *lua.LState) int {
	expect(L, lua.LTNumber, lua.LTTable)
	L.Push(lua.LNumber(L.ToTable(2).Len()))
	return 1
}

func okCheckedInPlace(L *lua.LState) int {
	for i := 1; i <= 3; i++ {
		L.CheckTable(i)
	}
	L.Push(lua.LNumber(L.ToTable(3).Len()))
	return 1
}

func badCheckedAfterwards(L *lua.LState) int {
	L.Push(lua.LNumber(L.ToTable(2).Len())) // want unchecked-value
	expect(L, lua.LTNumber, lua.LTTable)
	return 1
}
