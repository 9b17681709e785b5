// Package ownstates calls a helper that has a state of its own, many times in a row.
package ownstates

import (
	lua "github.com/yuin/gopher-lua"
)

func evaluate(isWanted func() bool, prepare func(*lua.LState)) {
	if isWanted() {
		L := lua.NewState()
		prepare(L)
		L.Close()
	}
}

func BadAfterManyOtherStates(L *lua.LState, isWanted func() bool) int {
	prepare := func(L *lua.LState) { L.SetTop(0) }
	evaluate(isWanted, prepare)
	evaluate(isWanted, prepare)
	evaluate(isWanted, prepare)
	evaluate(isWanted, prepare)
	evaluate(isWanted, prepare)
	evaluate(isWanted, prepare)
	evaluate(isWanted, prepare)
	evaluate(isWanted, prepare)
	evaluate(isWanted, prepare)
	evaluate(isWanted, prepare)
	L.Push(lua.LTrue)
	return 2 // want return-too-high
}

func Open(L *lua.LState, isWanted func() bool) {
	L.Register("many", func(L *lua.LState) int { return BadAfterManyOtherStates(L, isWanted) })
}
