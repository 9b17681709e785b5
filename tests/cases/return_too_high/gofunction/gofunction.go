package gofunction

import lua "github.com/yuin/gopher-lua"

var wrapped *lua.LFunction

func okLetsTheWrappedOnePush(L *lua.LState) int { // is undecided
	wrapped.GFunction(L)
	return 1
}

func okReturnsItsCount(L *lua.LState) int { // is assumed
	return wrapped.GFunction(L)
}

func badOnlyAsksForItsName(L *lua.LState) int {
	println(wrapped.String())
	return 1 // want return-too-high
}
