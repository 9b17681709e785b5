// Package store offers a key-value store to Lua scripts. It compiles, passes
// go vet, and has three stack faults for pushcheck to find.
package store

import lua "github.com/yuin/gopher-lua"

type Store struct {
	vm     *lua.LState
	values map[string]string
}

func (s *Store) Open() {
	s.vm.Register("get", s.get)
	s.vm.Register("stat", s.stat)
}

// get should give a script the value, or nil and a message.
func (s *Store) get(L *lua.LState) int {
	value, found := s.values[L.CheckString(1)]
	if !found {
		L.Push(lua.LNil)
		L.Push(lua.LString("no such key"))
		return 1
	}
	L.Push(lua.LString(value))
	return 1
}

// stat should give a script a figure, or nil if it asks for an unknown one.
func (s *Store) stat(L *lua.LState) int {
	switch L.OptString(1, "size") {
	case "size":
		L.Push(lua.LNumber(len(s.values)))
	case "empty":
		L.Push(lua.LBool(len(s.values) == 0))
	}
	return 1
}

// Allows asks the script whether a key may be stored.
func (s *Store) Allows(key string) bool {
	call := lua.P{Fn: s.vm.GetGlobal("allows"), NRet: 1, Protect: true}
	if err := s.vm.CallByParam(call, lua.LString(key)); err != nil {
		return false
	}
	return s.vm.ToBool(-1)
}
