// Package emptyslice tells an empty slice from a nil one.
package emptyslice

import lua "github.com/yuin/gopher-lua"

func okEmptyIsNotNil(L *lua.LState) int {
	none := []int{1}[:0]
	if none != nil {
		L.Push(lua.LTrue)
	}
	return 1
}

func okARuneIsSeveralBytes(L *lua.LState) int {
	if len(string(rune(0x4e2d))) == 3 {
		L.Push(lua.LTrue)
	}
	return 1
}

func okAppendingNothingKeepsNil(L *lua.LState) int {
	var none []int
	if append(none, []int{}...) == nil {
		L.Push(lua.LTrue)
	}
	return 1
}
