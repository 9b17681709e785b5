// Package firstuse looks up an entry again, after code that may have set it.
package firstuse

import (
	"errors"

	lua "github.com/yuin/gopher-lua"
)

type S struct{ L *lua.LState }

func (s *S) BadLeaksAfterLoading() (string, error) { // caller is faulty
	fn := s.L.GetGlobal("f")
	if fn == lua.LNil {
		if err := s.L.DoString("function f() end"); err != nil {
			return "", err
		}
		if fn = s.L.GetGlobal("f"); fn == lua.LNil {
			return "", errors.New("no f")
		}
		s.L.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
		return s.L.ToString(-1), nil
	}
	s.L.CallByParam(lua.P{Fn: fn, NRet: 1})
	defer s.L.Pop(1)
	return s.L.ToString(-1), nil
}

func okSetsWhatIsMissing(L *lua.LState) int { // is undecided
	t := L.CheckTable(1)
	if t.RawGetString("x") == lua.LNil {
		t.RawSetString("x", L.NewTable())
	}
	if v := t.RawGetString("x"); v != lua.LNil {
		L.Push(v)
	}
	return 1
}

func badPushesAgain(L *lua.LState) int { // is undecided
	t := L.CheckTable(1)
	if t.RawGetString("x") == lua.LNil {
		t.RawSetString("x", lua.LTrue)
		L.Push(lua.LTrue)
	}
	if t.RawGetString("x") != lua.LNil {
		L.Push(lua.LFalse)
	}
	return 1
}
