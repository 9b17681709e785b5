// Package nilstates tests states for nil. One that is in use cannot be.
package nilstates

import lua "github.com/yuin/gopher-lua"

type Task struct{ vm *lua.LState }

func (t *Task) stop() {
	if t.vm != nil {
		t.vm.Close()
	}
}

func (t *Task) OkClosesInAHelper(f lua.LValue) bool { // caller is discarded
	defer t.stop()
	t.vm.CallByParam(lua.P{Fn: f, NRet: 1})
	return t.vm.ToBool(-1)
}

type Server struct{ vm, spare *lua.LState }

func (s *Server) OkPopsUnderAGuard(f lua.LValue) bool { // caller is balanced
	s.vm.CallByParam(lua.P{Fn: f, NRet: 1})
	ok := s.vm.ToBool(-1)
	if s.vm != nil {
		s.vm.Pop(1)
	}
	return ok
}

func (s *Server) BadGuardsWithAnotherState(f lua.LValue) bool { // caller is faulty
	s.vm.CallByParam(lua.P{Fn: f, NRet: 1}) // want result-not-popped
	ok := s.vm.ToBool(-1)
	if s.spare != nil {
		s.vm.Pop(1)
	}
	return ok
}

func reply(L *lua.LState, text string) {
	if L == nil {
		return
	}
	L.Push(lua.LString(text))
}

func okGuardInAHelper(L *lua.LState) int {
	reply(L, "yes")
	return 1
}

func badGuardInAHelper(L *lua.LState) int {
	reply(L, "yes")
	return 2 // want return-too-high
}
