package user

import lua "github.com/yuin/gopher-lua"

var x = 1; func (s *session) pushTrue() {
	s.vm.Push(lua.LTrue)
}
