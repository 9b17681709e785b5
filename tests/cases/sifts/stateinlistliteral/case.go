// A list literal holds a state, its holder, or a method that pushes.
package stateinlistliteral

import (
	"example.org/ext"
	lua "github.com/yuin/gopher-lua"
)

type session struct {
	L *lua.LState
}

func (s *session) pushTrue() {
	s.L.Push(lua.LTrue)
}

func badPushesOnAnElement(L *lua.LState) int {
	all := []*session{{L}}
	all[0].pushTrue()
	return 0 // want return-too-low
}

func badPushesInAListedMethod(L *lua.LState) int {
	s := &session{L}
	steps := []func(){s.pushTrue}
	steps[0]()
	return 0 // want return-too-low
}

func handsOnInAList(L *lua.LState) int { // is assumed
	ext.Do([]any{L})
	return 0
}
