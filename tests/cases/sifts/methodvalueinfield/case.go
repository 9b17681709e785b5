// A method that pushes is kept in a field or a list.
package methodvalueinfield

import (
	lua "github.com/yuin/gopher-lua"
)

type S struct{ vm *lua.LState }

func (s *S) one() { s.vm.Push(lua.LTrue) }

type step struct{ do func() }

func First(L *lua.LState) int { s := &S{L}; st := step{do: s.one}; st.do(); return 0 } // want return-too-low

func all(fs ...func()) {
	for _, f := range fs {
		f()
	}
}
func Second(L *lua.LState) int { s := &S{L}; all(s.one); return 0 } // want return-too-low

type M struct {
	L     *lua.LState
	after func()
}

func (m *M) end()             { m.L.Push(lua.LNil); m.after() }
func Third(L *lua.LState) int { s := &S{L}; m := &M{L: L, after: s.one}; m.end(); return 1 } // want return-too-low
