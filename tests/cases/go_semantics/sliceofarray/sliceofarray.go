package sliceofarray

import lua "github.com/yuin/gopher-lua"

func okSliceOfArray(L *lua.LState) int {
	v := L.CheckUserData(1).Value.([4]float64)
	for _, c := range v[:3] {
		L.Push(lua.LNumber(c))
	}
	return 3
}
