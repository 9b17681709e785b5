// The field gets another state between the call and the Pop.
package statefieldreassigned

import (
	lua "github.com/yuin/gopher-lua"
)

type S struct{ cur, next *lua.LState }

func (s *S) First() { // caller is assumed
	s.cur.Push(s.cur.GetGlobal("f"))
	s.cur.Call(0, 1)
	s.cur = s.next
	s.cur.Pop(1)
}
