package commented

import lua "github.com/yuin/gopher-lua"

func checkSelf(L *lua.LState, n int) *lua.LUserData { // usually, n = 1
	return L.CheckUserData(n)
}

func badNameInPlaceOfSelf(L *lua.LState) int {
	self := checkSelf(L, 1)
	self.Value = L.CheckString(1) // want argument-conflict
	return 0
}
