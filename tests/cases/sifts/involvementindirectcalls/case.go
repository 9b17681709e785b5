// No caller uses the stack itself, and each reaches its Pop by a value.
package involvementindirectcalls

import (
	lua "github.com/yuin/gopher-lua"
)

type E struct{ vm *lua.LState }

func (e *E) run()            { e.vm.Push(e.vm.GetGlobal("f")); e.vm.Call(0, 0) }
func (e *E) pop() lua.LValue { v := e.vm.Get(-1); e.vm.Pop(1); return v }
func drop(L *lua.LState)     { L.Pop(1) }

type taker interface{ take(*lua.LState) }
type T struct{}

func (T) take(L *lua.LState) { L.Pop(1) }
func (e *E) First(t taker)   { e.run(); t.take(e.vm) } // want pop-underflow

type popper interface{ pop() lua.LValue }

func (e *E) Second()                  { e.run(); var p popper = e; p.pop() } // want read-missing-result
func (e *E) Third()                   { e.run(); d := drop; d(e.vm) }        // want pop-underflow
func (e *E) with(f func() lua.LValue) { e.run(); f() }
func (e *E) Fourth()                  { e.with(e.pop) } // want read-missing-result
func once(f func(int))                { f(1) }
func (e *E) Fifth()                   { e.run(); once(e.vm.Pop) } // want pop-underflow
