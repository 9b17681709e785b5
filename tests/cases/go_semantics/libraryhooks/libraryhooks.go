// Package libraryhooks has methods that the standard library runs.
package libraryhooks

import (
	"fmt"
	"sort"

	lua "github.com/yuin/gopher-lua"
)

type V struct{ L *lua.LState }

func (v V) String() string { v.L.Push(lua.LTrue); return "v" }

type E struct{ L *lua.LState }

func (e *E) Error() string { e.L.Push(lua.LTrue); return "e" }

type Q struct{ L *lua.LState }

func (q Q) String() string { return fmt.Sprint(q.L.GetTop()) }

func badStringPushes(L *lua.LState) int { // is assumed
	L.Push(lua.LNil)
	L.Push(lua.LString(fmt.Sprintf("%v", V{L})))
	return 2
}

func badErrorPushes(L *lua.LState) int { // is assumed
	e := &E{L}
	L.Push(lua.LNil)
	fmt.Println(e)
	return 1
}

func badErrorCalledThroughItsInterface(L *lua.LState) int { // is assumed
	var err error = &E{L}
	L.Push(lua.LNil)
	L.Push(lua.LString(err.Error()))
	return 2
}

func okStringOnlyReads(L *lua.LState) int {
	L.Push(lua.LString(fmt.Sprint(Q{L})))
	return 1
}

type W struct{ L *lua.LState }

func (w W) Write(b []byte) (int, error) { w.L.Push(lua.LString(b)); return len(b), nil }

func okWriterPushes(L *lua.LState) int { // is undecided
	fmt.Fprintf(W{L}, "x")
	return 1
}

type S struct {
	L  *lua.LState
	fn lua.LValue
	xs []lua.LValue
}

func (s S) Len() int { return len(s.xs) }

func (s S) Swap(i, j int) { s.xs[i], s.xs[j] = s.xs[j], s.xs[i] }

func (s S) Less(i, j int) bool { // caller is balanced
	s.L.Push(s.fn)
	s.L.Push(s.xs[i])
	s.L.Push(s.xs[j])
	s.L.Call(2, 1)
	v := s.L.Get(-1)
	s.L.Pop(1)
	return lua.LVAsBool(v)
}

func okLessCallsLua(L *lua.LState) int {
	sort.Sort(S{L, L.Get(1), nil})
	return 0
}
