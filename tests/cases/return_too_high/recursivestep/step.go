// Package recursivestep has helpers that call each other, one of which counts wrongly.
package recursivestep

import lua "github.com/yuin/gopher-lua"

var words []string

func everyOther(L *lua.LState) int { return skip(L, words) }

func skip(L *lua.LState, rest []string) int {
	if len(rest) == 0 {
		return 0
	}
	return badKeep(L, rest[1:])
}

func badKeep(L *lua.LState, rest []string) int {
	if len(rest) == 0 {
		return 0
	}
	L.Push(lua.LString(rest[0]))
	return skip(L, rest[1:]) + 2 // want return-too-high
}
