package search

import lua "github.com/yuin/gopher-lua"

func badFindsNothing(L *lua.LState) int { // is undecided
	wanted := L.Get(2)
	L.CheckTable(1).ForEach(func(key, value lua.LValue) {
		if value == wanted {
			L.Push(key)
		}
	})
	return 1 // miss returns-argument
}

func okHasLookedBefore(L *lua.LState) int { // is undecided
	wanted := L.CheckString(1)
	if _, ok := sizes[wanted]; !ok {
		return 0
	}
	for name, size := range sizes {
		if name == wanted {
			L.Push(lua.LNumber(size))
		}
	}
	return 1
}

var sizes = map[string]int{}
