// Package padded fills in the arguments that a script leaves out, and returns them all.
package padded

import lua "github.com/yuin/gopher-lua"

func okPadsInALoop(L *lua.LState) int {
	given := L.GetTop()
	if given > 4 {
		L.RaiseError("too many")
	}
	for i := given; i < 4; i++ {
		L.Push(lua.LNumber(0))
	}
	return 4
}

func okCutsOrPads(L *lua.LState) int {
	if L.GetTop() > 2 {
		L.SetTop(2)
	}
	for L.GetTop() < 2 {
		L.Push(lua.LNil)
	}
	return 2
}

func okAddsADefault(L *lua.LState) int {
	switch L.GetTop() {
	case 1:
		L.Push(lua.LString("localhost"))
	case 2:
	default:
		L.RaiseError("one or two arguments")
	}
	return 2
}

func badMayGetMore(L *lua.LState) int {
	for L.GetTop() < 2 {
		L.Push(lua.LNil)
	}
	return 2 // want returns-argument
}

func badPushesOnlyWithoutArguments(L *lua.LState) int {
	switch L.GetTop() {
	case 0:
		L.Push(lua.LString("level"))
	case 1:
		println(L.CheckString(1))
	default:
		L.RaiseError("too many")
	}
	return 1 // want returns-argument
}
