// Package emptyrun has a recursive helper that is only known to return what it pushes.
package emptyrun

import lua "github.com/yuin/gopher-lua"

func skip(L *lua.LState, words []string) int {
	if len(words) == 0 {
		return 0
	}
	return skip(L, words[1:])
}

var words []string

// The helper pushes nothing, so only the result of the first call is dropped.
func okIgnoresTheFirstResult(L *lua.LState) int { // is undecided
	count := skip(L, words)
	L.CallByParam(lua.P{Fn: L.GetGlobal("first"), NRet: 1})
	L.CallByParam(lua.P{Fn: L.GetGlobal("second"), NRet: 1})
	return count + 1
}

func badDropsAPushInAnyCase(L *lua.LState) int {
	count := skip(L, words)
	L.Push(lua.LTrue)
	L.Push(lua.LFalse)
	return count + 1 // want return-too-low
}

// The helper pushes nothing, so the Pop takes an argument and the count is 0.
func okPopsAnArgument(L *lua.LState) int { // is undecided
	L.CheckAny(1)
	count := skip(L, words)
	L.Pop(1)
	return count
}
