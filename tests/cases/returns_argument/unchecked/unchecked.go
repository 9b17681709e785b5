// Arguments that are read with Get are expected, though nothing proves that they are there.
package unchecked

import lua "github.com/yuin/gopher-lua"

func badHandsBackBoth(L *lua.LState) int {
	if L.LessThan(L.Get(2), L.Get(1)) {
		L.RaiseError("out of order")
	}
	return 2 // want returns-argument
}

func badHandsBackOne(L *lua.LState) int {
	if lua.LVIsFalse(L.Get(1)) {
		L.RaiseError("failed")
	}
	return 1 // want returns-argument
}

func badReturnsMoreThanItReads(L *lua.LState) int {
	L.SetGlobal("last", L.Get(1))
	return 2 // want return-too-high
}

func badReturnsWhatIsMissing(L *lua.LState) int {
	if L.Get(1) == lua.LNil {
		return 1 // want return-too-high
	}
	return 0
}

func badReturnsAnOption(L *lua.LState) int {
	L.SetGlobal("level", L.OptNumber(1, 0))
	return 1 // want return-too-high
}

func okPushesItAgain(L *lua.LState) int {
	L.Push(L.Get(1))
	return 1
}

func badForgetsOnePush(L *lua.LState) int {
	if L.Get(1).Type() == lua.LTString {
		L.Push(lua.LTrue)
	}
	return 1 // want return-too-high
}
