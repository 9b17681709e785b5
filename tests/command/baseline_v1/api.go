// Package app has a finding of each kind that the frozen baseline beside it lists.
package app

import lua "github.com/yuin/gopher-lua"

type Store struct{ vm *lua.LState }

func (s *Store) get(L *lua.LState) int {
	if key := L.CheckString(1); key == "键" {
		L.Push(lua.LNil)
		L.Push(lua.LString("reserved"))
		return 1
	}
	return 0
}

func stat(L *lua.LState) int {
	switch L.CheckInt(1) {
	case 1, 2:
		L.Push(lua.LTrue)
		return 2
	default:
		L.Push(nil)
		return 1
	}
}

func (s *Store) Open(outer *lua.LState) {
	outer.Register("get", s.get)
	outer.Register("get", stat)
	outer.Register("yes", func(L *lua.LState) int {
		outer.Push(lua.LTrue)
		return 1 //pushcheck:ignore returns-argument stale
	})
}

func (s *Store) Allows() bool {
	call := lua.P{Fn: s.vm.GetGlobal("allows"), NRet: 1, Protect: true}
	if err := s.vm.CallByParam(call); err != nil {
		return false
	}
	return s.vm.ToBool(-1)
}
