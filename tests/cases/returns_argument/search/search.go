package search

import lua "github.com/yuin/gopher-lua"

func badFindsNothing(L *lua.LState) int {
	wanted := L.Get(2)
	L.CheckTable(1).ForEach(func(key, value lua.LValue) {
		if value == wanted {
			L.Push(key)
		}
	})
	return 1 // want returns-argument
}
