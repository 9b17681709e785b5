package libraryresults

import lua "github.com/yuin/gopher-lua"

func okTableCannotBeEmpty(L *lua.LState) int {
	list := L.NewTable()
	list.Append(lua.LTrue)
	if list.Len() > 0 {
		L.Push(list)
	}
	return 1
}

func okTableIsFilledByIndex(L *lua.LState) int { // is undecided
	list := L.NewTable()
	list.RawSetInt(1, lua.LTrue)
	if list.Len() > 0 {
		L.Push(list)
	}
	return 1
}

func badTableMayStayEmpty(L *lua.LState) int {
	list := L.NewTable()
	for at := 1; at <= L.GetTop(); at++ {
		list.Append(lua.LString(L.ToString(at)))
	}
	if list.Len() > 0 {
		L.Push(list)
	}
	return 1 // want return-too-high
}
