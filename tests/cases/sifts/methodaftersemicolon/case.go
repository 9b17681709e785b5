// A method in another file is declared after a semicolon.
package user

import (
	lua "github.com/yuin/gopher-lua"
)

type session struct {
	vm *lua.LState
}

func (s *session) pushTwo() {
	s.vm.Push(lua.LNil)
	s.pushTrue()
}

func badPushesTwo(L *lua.LState) int {
	s := &session{L}
	s.pushTwo()
	return 1 // want return-too-low
}
