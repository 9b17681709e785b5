package floatbetweenintegers

import lua "github.com/yuin/gopher-lua"

func badBetweenZeroAndOne(L *lua.LState) int {
	ratio := L.CheckNumber(1)
	L.Push(ratio)
	if ratio > 0 && ratio < 1 {
		L.Push(lua.LString("partial"))
	}
	return 1 // want return-too-low
}
