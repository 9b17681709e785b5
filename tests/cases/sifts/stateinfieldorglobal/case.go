// The state is handed on from a field or a package variable.
package stateinfieldorglobal

import (
	"example.org/ext"
	lua "github.com/yuin/gopher-lua"
)

type S struct {
	vm   *lua.LState
	hook func(*lua.LState)
}

func pushOne(L *lua.LState) { L.Push(lua.LTrue) }
func (s *S) fire()          { s.vm.Push(lua.LNil); s.hook(s.vm) }

func First(L *lua.LState) int {
	s := &S{vm: L, hook: pushOne}
	s.fire()
	return 1 // want return-too-low
}

var vm *lua.LState

func Second() { // caller is assumed
	vm.Push(vm.GetGlobal("f"))
	vm.Call(0, 1)
	ext.Take(vm)
	vm.Pop(1)
}
