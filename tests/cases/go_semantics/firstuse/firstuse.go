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

func (s *S) load() error { return s.L.DoString("function f() end") }

func (s *S) BadLeaksAfterAHelperLoads() (string, error) { // caller is faulty
	if s.L.GetGlobal("f") != lua.LNil {
		return "", nil
	}
	if err := s.load(); err != nil {
		return "", err
	}
	fn := s.L.GetGlobal("f")
	if fn == lua.LNil {
		return "", errors.New("no f")
	}
	s.L.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
	return s.L.ToString(-1), nil
}

func setDefault(L *lua.LState, t *lua.LTable) { t.RawSetString("x", L.NewTable()) }

func setDefaults(L *lua.LState, t *lua.LTable) { setDefault(L, t) }

func okHelperSetsWhatIsMissing(L *lua.LState) int { // is undecided
	t := L.CheckTable(1)
	if t.RawGetString("x") == lua.LNil {
		setDefaults(L, t)
	}
	if v := t.RawGetString("x"); v != lua.LNil {
		L.Push(v)
	}
	return 1
}

func badPushesAgainAfterAHelper(L *lua.LState) int { // is undecided
	t := L.CheckTable(1)
	if t.RawGetString("x") == lua.LNil {
		setDefault(L, t)
		L.Push(lua.LTrue)
	}
	if t.RawGetString("x") != lua.LNil {
		L.Push(lua.LFalse)
	}
	return 1
}

func set(L *lua.LState, name string, value lua.LValue) { L.SetGlobal(name, value) }

func okHelperIsGivenTheName(L *lua.LState) int { // is undecided
	if L.GetGlobal("x") == lua.LNil {
		set(L, "x", lua.LTrue)
	}
	if v := L.GetGlobal("x"); v != lua.LNil {
		L.Push(v)
	}
	return 1
}

func badHelperSetsAnotherEntry(L *lua.LState) int {
	t := L.CheckTable(1)
	if t.RawGetString("y") == lua.LNil {
		setDefault(L, t)
	}
	if v := t.RawGetString("y"); v != lua.LNil {
		L.Push(v)
	}
	return 1 // want returns-argument
}
