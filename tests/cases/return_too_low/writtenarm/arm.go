// Package writtenarm branches on a value that the analysis has lost track of.
package writtenarm

import lua "github.com/yuin/gopher-lua"

func badSecondArm(L *lua.LState) int {
	text := ""
	for at := 1; at <= L.GetTop(); at++ {
		text += L.ToString(at)
	}
	if text != "" {
		L.Push(lua.LString(text))
	} else {
		L.Push(lua.LNil)
		L.Push(lua.LString("no text"))
	}
	return 1 // want return-too-low
}
