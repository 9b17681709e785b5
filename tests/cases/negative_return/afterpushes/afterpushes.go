// Package afterpushes returns a negative count after it has pushed.
package afterpushes

import lua "github.com/yuin/gopher-lua"

func okYieldsByHand(L *lua.LState) int {
	L.Push(lua.LString("tick"))
	return -1
}

func badErrorCode(L *lua.LState) int {
	L.Push(lua.LNil)
	L.Push(lua.LString("closed"))
	return -1 // want negative-return
}

func badSubtractsTheWrongWay(L *lua.LState) int {
	before := L.GetTop()
	L.Push(lua.LTrue)
	L.Push(lua.LTrue)
	return before - L.GetTop() // want negative-return
}

func okYieldsNilAndAMessage(L *lua.LState) int {
	L.SetTop(0)
	L.Push(lua.LNil)
	L.Push(lua.LString("not yet"))
	return -1
}
