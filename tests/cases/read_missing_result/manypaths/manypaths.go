// Package manypaths has reads that no path is known to reach, as the cases may cover the map.
package manypaths

import lua "github.com/yuin/gopher-lua"

func BadEveryPathMisses(L *lua.LState, answers map[string]int, name string) lua.LValue {
	isKnown := false
	switch answers[name] {
	case 1, 2:
		isKnown = true
	}
	answer := lua.LNil
	if !isKnown {
		L.Push(L.GetGlobal("ask"))
		L.Call(0, 0)
		answer = L.Get(-1) // want read-missing-result
	}
	return answer
}

func OkOnlyTheUnsurePathMisses(L *lua.LState, answers map[string]int, name string) lua.LValue { // caller is undecided
	wanted := 0
	switch answers[name] {
	case 1, 2:
		wanted = 1
	}
	L.Push(L.GetGlobal("ask"))
	L.Call(0, wanted)
	defer L.Pop(wanted)
	return L.Get(-1)
}
