// A field that holds a holder of the state is given to a function value.
package holderfieldgiventohook

import (
	lua "github.com/yuin/gopher-lua"
)

type session struct {
	L *lua.LState
}

type server struct {
	current *session
	hook    func(*session)
}

func (s *server) runsAHookBeforeThePop() { // caller is assumed
	s.current.L.Push(s.current.L.GetGlobal("f"))
	s.current.L.Call(0, 1)
	s.hook(s.current)
	s.current.L.Pop(1)
}
