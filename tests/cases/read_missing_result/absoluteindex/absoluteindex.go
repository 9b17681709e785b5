package absoluteindex

import lua "github.com/yuin/gopher-lua"

func member(L *lua.LState, ownerAt, keyAt int) int {
	key := L.Get(keyAt)
	L.Push(L.GetTable(L.Get(ownerAt), key))
	return 1
}

// As __index this always gets two arguments, so the push lands in slot 3, where member reads it.
func forward(L *lua.LState) int { // is assumed
	L.Push(L.GetGlobal("fallback"))
	return member(L, 3, 2)
}

func Install(L *lua.LState, meta *lua.LTable) {
	L.SetField(meta, "__index", L.NewFunction(forward))
}
