// Package popped pops its arguments down to the one that it returns.
package popped

import (
	lua "github.com/yuin/gopher-lua"
)

func okCountIsKnown(L *lua.LState) int { // is assumed
	if L.GetTop() != 2 {
		return 0
	}
	L.CheckTable(1).Append(L.Get(2))
	L.Pop(1)
	return 1
}

func badCountIsNotKnown(L *lua.LState) int {
	L.CheckTable(1).Append(L.CheckAny(2))
	L.Pop(1)
	return 1 // want returns-argument
}
