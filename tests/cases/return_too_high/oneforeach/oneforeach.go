// Package oneforeach returns as many values as it has arguments.
package oneforeach

import lua "github.com/yuin/gopher-lua"

func okEach(L *lua.LState) int {
	count := L.GetTop()
	for i := 1; i <= count; i++ {
		L.Push(lua.LBool(L.ToBool(i)))
	}
	return count
}

func badStopsShort(L *lua.LState) int {
	count := L.GetTop()
	for i := 1; i < count; i++ {
		L.Push(lua.LBool(L.ToBool(i)))
	}
	return count // want return-too-high
}

func badSkipsSome(L *lua.LState) int {
	count := L.GetTop()
	for i := 1; i <= count; i++ {
		if L.ToBool(i) {
			L.Push(lua.LTrue)
		}
	}
	return count // want return-too-high
}

func okPadsItsArguments(L *lua.LState) int {
	for L.GetTop() < 2 {
		L.Push(lua.LNil)
	}
	return L.GetTop()
}
