// Package manypaths has reads and pops that no one path is known to reach.
package manypaths

import (
	"path/filepath"

	lua "github.com/yuin/gopher-lua"
)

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

func BadPopsTooManyAfterRelatedTests(L *lua.LState, name string) {
	isLocal := false
	if !filepath.IsAbs(name) {
		isLocal = filepath.IsLocal(name)
	}
	if isLocal {
		L.Push(L.GetGlobal("open"))
		L.Call(0, 1)
		L.Pop(2) // want pop-underflow
	}
}
