package falsealarms

import lua "github.com/yuin/gopher-lua"

func okTableCannotBeEmpty(L *lua.LState) int {
	list := L.NewTable()
	list.Append(lua.LTrue)
	if list.Len() > 0 {
		L.Push(list)
	}
	return 1 // false-alarm return-too-high
}
