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
